#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"
#include "core/import/ad_view.h"

#include <map>
#include <set>

namespace quotalab {

/// Gathers what the ads say of the pool's daemons, which decides how its config must be read.
class Daemons {
public:
    /// Whether see() needs this attribute.
    static bool reads(std::string_view name);
    void see(AdKind kind, const AdView& ad);

    bool hasNegotiator() const { return !m_negotiators.empty(); }
    /// The negotiators' version is the one that counts. Without their ads, that of most slots is the best guess.
    std::optional<HTCondorVersion> version() const;

    /// No ad gives a negotiator's local name, so this looks for the config's prefix that has its NEGOTIATOR_NAME. It
    /// leaves negotiators that the config names already, and warns of those that cannot be told apart.
    Problems nameNegotiatorsIn(Config& config) const;

private:
    using Versions = std::map<std::string, std::int64_t>; ///< It counts the ads by their CondorVersion.

    Versions m_ofNegotiators;
    Versions m_ofSlots;
    std::set<std::string> m_negotiators;
};

} // namespace quotalab
