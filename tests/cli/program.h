#pragma once

#include <QJsonDocument>
#include <QStringList>
#include <QTemporaryDir>

#include <map>
#include <memory>
#include <sys/resource.h>

class QProcess;

namespace quotalab::test {

struct Finished {
    int status = -1; ///< -1 if it crashed or hung.
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

/// Runs quotalab-cli in an empty folder of its own, so that files go by their bare names.
class Program {
public:
    Finished run(const QStringList& arguments, const QByteArray& input = {}) const;
    std::unique_ptr<QProcess> start(const QStringList& arguments) const;

    /// For every later run, as `ulimit` sets it.
    void limit(int resource, rlim_t most) { m_limits[resource] = most; }
    /// Its TMPDIR.
    QString temporaryFolder() const { return m_temporary.path(); }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    void write(const QString& name, const QByteArray& content) const;
    /// Empty if there is no such file.
    QByteArray read(const QString& name) const;

private:
    QTemporaryDir m_folder;
    QTemporaryDir m_temporary;
    std::map<int, rlim_t> m_limits;
};

} // namespace quotalab::test
