#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"
#include "core/scenario/import/ad_view.h"

#include <map>

namespace quotalab {

/// Notices what the real pool does that the simulation does not, and that would change the answer.
class Unmodelled {
public:
    void see(AdKind kind, const AdView& ad);
    void see(const Config& config);

    /// One for each thing, with the first sign of it.
    Problems warnings() const;

private:
    enum class Feature { Draining, Retirement, Flocking, LateMaterialization, ParallelJobs };

    void note(Feature feature, const AdView& ad, const char* attribute);
    void seeVersion(const AdView& ad);

    std::map<Feature, std::string> m_signs;
    std::string m_olderVersion;
    bool m_sawNegotiator = false;
};

} // namespace quotalab
