#pragma once

#include "core/config/version.h"

#include <string>
#include <vector>

namespace quotalab {

/// A daemon, as the collector lists it.
struct DaemonAd {
    std::string name;
    std::string address;
};

/// The daemons to ask about a pool.
struct PoolDaemons {
    std::vector<DaemonAd> negotiators;
    std::vector<DaemonAd> schedds;
    std::vector<DaemonAd> defrags;
    std::vector<DaemonAd> startds; ///< These are only a few, of machines that are not alike.
    HTCondorVersion version;
};

} // namespace quotalab
