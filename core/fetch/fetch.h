#pragma once

#include "core/import/import.h"

#include <chrono>

namespace quotalab {

struct FetchRequest {
    static constexpr std::int64_t mostHours = 744;

    /// This is the collector's host, with its port if need be. Empty is the pool that HTCondor's own config names.
    std::string pool{};
    std::int64_t historyHours = 24;         ///< With 0, no history is asked for.
    std::int64_t mostPastJobs = 10'000;     ///< This holds for each schedd.
    std::chrono::seconds timeLimit{300};    ///< This holds for each call of a tool.
    std::vector<std::string> configFiles{}; ///< If there are any, no daemon is asked for its config.
    /// What the tools printed stays in this folder. Without one, it is removed.
    std::string keptIn{};
};

/// It is told what is being asked for, and how far the work has come. Returning false stops it, and any tool that runs.
using FetchProgress = std::function<bool(const std::string& subject, std::int64_t done, std::int64_t total)>;

/// Asks a pool for its config, slots, queues, priorities and history with HTCondor's read-only tools, and imports what
/// they print. It needs the collector and a config. Whatever else is missing or refused is a warning.
Outcome<Import> fetchPool(const FetchRequest& request, const FetchProgress& progress = {});

} // namespace quotalab
