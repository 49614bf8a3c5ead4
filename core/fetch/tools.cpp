#include "core/fetch/tools.h"

#include "core/base/meter.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QStandardPaths>

#include <algorithm>

namespace quotalab {
namespace {

/// The tools follow the cause with a blank line and pages of advice.
std::string causeIn(const QByteArray& printed) {
    constexpr qsizetype longest = 300;
    const QString text = QString::fromUtf8(printed).trimmed();
    return text.section("\n\n", 0, 0).section("Extra Info:", 0, 0).simplified().left(longest).toStdString();
}

void end(QProcess& process) {
    process.kill();
    process.waitForFinished();
}

} // namespace

std::optional<Problem> Tools::run(const Question& question, const WritePiece& write) const {
    using namespace std::chrono_literals;
    const auto failed = [&](const char* code, const std::string& cause) {
        return Problem{Severity::Error, code, {question.tool}, "Cannot get " + question.subject + ". " + cause};
    };
    QProcess process;
    process.setProgram(QStandardPaths::findExecutable(QString::fromStdString(question.tool)));
    if (process.program().isEmpty()) {
        return failed("missing-tool", "This program is not on PATH. It comes with HTCondor.");
    }
    QStringList arguments;
    if (!question.address.empty()) {
        arguments = {"-address", QString::fromStdString(question.address)};
    } else if (!m_pool.empty()) {
        arguments = {"-pool", QString::fromStdString(m_pool)};
    }
    std::ranges::transform(question.arguments, std::back_inserter(arguments), &QString::fromStdString);
    process.setArguments(arguments);
    // A tool that would ask whether to trust a host must refuse at once.
    process.setStandardInputFile(QProcess::nullDevice());
    process.start();
    if (!process.waitForStarted()) {
        return failed("tool-failed", "It did not start: " + process.errorString().toStdString() + ".");
    }
    const std::chrono::seconds limit = question.isQuick ? std::min(m_timeLimit, 15s) : m_timeLimit;
    const QDeadlineTimer deadline(limit);
    QByteArray lastOutput;
    for (bool hasEnded = false; !hasEnded;) {
        hasEnded = process.waitForFinished(50) || process.state() == QProcess::NotRunning;
        if (const QByteArray output = process.readAllStandardOutput(); !output.isEmpty()) {
            lastOutput = output;
            if (!write({output.begin(), output.end()})) {
                end(process);
                return {};
            }
        }
        if (m_watcher && !m_watcher(question.subject)) {
            end(process);
            throw Stopped();
        }
        if (!hasEnded && deadline.hasExpired()) {
            end(process);
            return failed("tool-timed-out", "No answer came within " + std::to_string(limit.count()) + " s.");
        }
    }
    if (process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0) {
        return {};
    }
    const QByteArray errors = process.readAllStandardError();
    const std::string cause = causeIn(errors.trimmed().isEmpty() ? lastOutput : errors);
    const std::string ending = process.exitStatus() == QProcess::CrashExit
                                   ? "It was killed."
                                   : "It exited with " + std::to_string(process.exitCode()) + ".";
    return failed("tool-failed", cause.empty() ? ending : "It said: \"" + cause + "\"");
}

std::optional<Problem> Tools::saveAnswer(const Question& question, const std::string& path) const {
    std::optional<Problem> failure;
    const Problems unwritten =
        writeFileInPieces(path, [&](const WritePiece& write) { return !(failure = run(question, write)); });
    return unwritten.empty() ? failure : unwritten.front();
}

Outcome<std::string> Tools::answer(const Question& question) const {
    std::string printed;
    const std::optional<Problem> failure = run(question, [&](std::string_view piece) {
        printed += piece;
        return true;
    });
    return failure ? Outcome<std::string>{{}, {*failure}} : Outcome<std::string>{std::move(printed)};
}

Problem tolerated(Problem failure, const std::string& consequence) {
    failure.severity = Severity::Warning;
    failure.message += " " + consequence;
    return failure;
}

} // namespace quotalab
