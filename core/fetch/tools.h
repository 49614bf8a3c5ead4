#pragma once

#include "core/base/files.h"

#include <chrono>
#include <functional>

namespace quotalab {

/// One call of one of HTCondor's read-only tools.
struct Question {
    std::string tool;
    std::vector<std::string> arguments;
    std::string subject;   ///< It says what is asked for, such as "the slots".
    std::string address{}; ///< If it has one, this daemon is asked, and not the pool.
    /// A machine that does not answer soon is usually behind a firewall, and never will.
    bool isQuick = false;
};

/// Runs HTCondor's tools from PATH, one at a time and without a shell.
class Tools {
public:
    /// It is told the subject of each question again and again while it is asked. Returning false stops the tool.
    using Watcher = std::function<bool(const std::string& subject)>;

    /// An empty pool is the one that HTCondor's own config names.
    Tools(std::string pool, std::chrono::seconds timeLimit, Watcher watcher)
        : m_pool(std::move(pool)), m_timeLimit(timeLimit), m_watcher(std::move(watcher)) {}

    /// Writes what the tool prints to a file, or returns an error that names the tool and the cause. Like the next, it
    /// throws Stopped if the watcher says so.
    std::optional<Problem> saveAnswer(const Question& question, const std::string& path) const;
    /// Returns what the tool prints, which should be little.
    Outcome<std::string> answer(const Question& question) const;

private:
    /// If a piece cannot be written, it stops the tool and leaves the error to the writer.
    std::optional<Problem> run(const Question& question, const WritePiece& write) const;

    std::string m_pool;
    std::chrono::seconds m_timeLimit;
    Watcher m_watcher;
};

/// Turns a tool's failure into a warning, with a sentence on what follows from it.
Problem tolerated(Problem failure, const std::string& consequence);

} // namespace quotalab
