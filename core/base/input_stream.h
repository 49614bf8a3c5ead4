#pragma once

#include "core/base/input_file.h"
#include "core/base/unpacker.h"

#include <QFile>
#include <QIODevice>

namespace quotalab {

/// An input stream is one reading of an input file, unpacked, from its start. A read gives less than it was asked for
/// only at the end. If the file fails, even to open, it seems to end there, and problems() has the cause.
class InputStream final : public QIODevice {
public:
    explicit InputStream(const InputFile& file);

    bool isSequential() const override { return true; }
    bool isPacked() const;
    /// How far it has come, out of the file's size().
    std::int64_t offset() const { return m_file ? m_file->offset() : m_delivered; }

    bool hasFailed() const { return !m_problems.empty(); }
    const Problems& problems() const { return m_problems; }

protected:
    qint64 readData(char* data, qint64 most) override;
    qint64 writeData(const char* /*data*/, qint64 /*count*/) override { return -1; }

private:
    // Exactly one of these three is the source.
    std::shared_ptr<Spool> m_spool;
    std::optional<QFile> m_builtIn;
    std::optional<Unpacker> m_file;

    std::int64_t m_delivered = 0;
    Problems m_problems;
};

} // namespace quotalab
