#include "core/base/input_stream.h"

#include "core/base/spool.h"

#include <fcntl.h>

namespace quotalab {

InputStream::InputStream(const InputFile& file) : m_spool(file.m_spool) {
    if (file.path().starts_with(":/") && QFile::exists(QString::fromStdString(file.path()))) {
        m_builtIn.emplace(QString::fromStdString(file.path())).open(ReadOnly);
    } else if (!m_spool) {
        m_file.emplace(Descriptor(::open(file.path().c_str(), O_RDONLY | O_CLOEXEC)), file.path());
        m_problems = m_file->problems();
    }
    QIODevice::open(ReadOnly | Unbuffered);
}

bool InputStream::isPacked() const {
    return m_spool ? m_spool->isPacked() : m_file && m_file->isPacked();
}

qint64 InputStream::readData(char* data, qint64 most) {
    const std::span buffer(data, static_cast<std::size_t>(most));
    qint64 count = 0;
    if (m_spool) {
        Outcome<std::size_t> got = m_spool->read(m_delivered, buffer);
        count = static_cast<qint64>(got.value.value_or(0));
        m_problems = std::move(got.problems);
    } else if (m_file) {
        count = static_cast<qint64>(m_file->read(buffer));
        m_problems = m_file->problems();
    } else {
        count = m_builtIn->read(data, most);
    }
    m_delivered += count;
    return hasFailed() ? -1 : count;
}

} // namespace quotalab
