#pragma once

#include "core/scenario/scenario.h"

// These put together the names under which HTCondor knows a batch's jobs. A batch that has no domain of its own is in
// the usual one.
namespace quotalab {

/// Returns "group.user", or "user" with no group.
inline std::string accountOf(const Batch& batch) {
    return batch.group.empty() ? batch.user : batch.group + "." + batch.user;
}

/// Returns "user@domain".
inline std::string userOf(const Batch& batch, const std::string& usualDomain = "") {
    return batch.user + "@" + (batch.domain.empty() ? usualDomain : batch.domain);
}

/// Returns "group.user@domain", or "user@domain" with no group.
inline std::string submitterOf(const Batch& batch, const std::string& usualDomain = "") {
    return accountOf(batch) + "@" + (batch.domain.empty() ? usualDomain : batch.domain);
}

} // namespace quotalab
