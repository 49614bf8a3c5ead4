#pragma once

#include "core/base/problem.h"
#include "core/config/parsed_config.h"
#include "core/import/ad_view.h"

#include <map>

namespace quotalab {

/// Notices what the real pool does that the simulation does not, and that would change the answer.
class Unmodelled {
public:
    void see(AdKind kind, const AdView& ad);
    void see(const config::ParsedConfig& parsed);

    /// Returns a warning for each such feature, which names where it was first seen.
    Problems warnings() const;

private:
    enum class Feature { Draining, Retirement, Flocking, LateMaterialization, ParallelJobs };

    void note(Feature feature, const AdView& ad, const char* attribute);
    void seeVersion(const AdView& ad);

    struct Sign {
        std::string words;
        Location where{};
    };

    std::map<Feature, Sign> m_signs;
    std::string m_olderVersion;
    bool m_sawNegotiator = false;
};

} // namespace quotalab
