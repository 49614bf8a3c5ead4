#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Batch::jobIds lists ids as "12.0-99 14.3 20-25.0", where either part of an id may be a range.
namespace quotalab {

/// A job's ClusterId and ProcId.
struct JobId {
    std::int64_t cluster = 0;
    std::int64_t process = 0;

    std::string text() const;
    auto operator<=>(const JobId&) const = default;
};

/// Reads one id, such as "12.3".
std::optional<JobId> readJobId(std::string_view text);

/// No part of an id may be negative.
std::string jobIdList(std::span<const JobId> ids);
bool isJobIdList(std::string_view list);

/// Returns the id's place in the list, from 0.
std::optional<std::int64_t> placeOfJob(std::string_view list, JobId id);
/// Returns the list without so many of its first ids.
std::string withoutFirstJobs(std::string_view list, std::int64_t count);

} // namespace quotalab
