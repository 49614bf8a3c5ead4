#include "tests/cli/program.h"

#include "core/base/files.h"

#include <QProcess>
#include <QTest>

#include <csignal>

namespace quotalab::test {

std::unique_ptr<QProcess> Program::start(const QStringList& arguments) const {
    auto process = std::make_unique<QProcess>();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", temporaryFolder());
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(m_folder.path());
    process->setChildProcessModifier([this] {
        // Tests that run in the background, or under nohup, inherit these as ignored.
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGHUP, SIG_DFL);
        for (const auto& [resource, most] : m_limits) {
            const rlimit limit{most, most};
            setrlimit(resource, &limit);
        }
    });
    process->start(QStringLiteral(QUOTALAB_CLI), arguments);
    return process;
}

Finished Program::run(const QStringList& arguments, const QByteArray& input) const {
    constexpr int patienceMs = 120'000;
    const auto process = start(arguments);
    process->write(input);
    process->closeWriteChannel();
    const bool ended = process->waitForFinished(patienceMs) && process->exitStatus() == QProcess::NormalExit;
    return {ended ? process->exitCode() : -1, QString::fromUtf8(process->readAllStandardOutput()),
            QString::fromUtf8(process->readAllStandardError())};
}

void Program::write(const QString& name, const QByteArray& content) const {
    QVERIFY(writeFile(path(name).toStdString(), content.toStdString()).empty());
}

QByteArray Program::read(const QString& name) const {
    return QByteArray::fromStdString(readFile(path(name).toStdString(), 1 << 30).value.value_or(""));
}

} // namespace quotalab::test
