#include "tests/cli/program.h"

#include "core/base/files.h"

#include <QProcess>
#include <QTest>

namespace quotalab::test {

Finished Program::run(const QStringList& arguments, const QByteArray& input) const {
    constexpr int patienceMs = 120'000;
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.start(QStringLiteral(QUOTALAB_CLI), arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

void Program::write(const QString& name, const QByteArray& content) const {
    QVERIFY(writeFile(path(name).toStdString(), content.toStdString()).empty());
}

QByteArray Program::read(const QString& name) const {
    return QByteArray::fromStdString(readFile(path(name).toStdString(), 1 << 30).value.value_or(""));
}

} // namespace quotalab::test
