#pragma once

#include "core/base/problem.h"
#include "core/config/parsed_config.h"
#include "core/import/ad_view.h"

#include <map>

namespace quotalab {

/// Notices what the real pool does that the simulation does not, and that would change the answer.
class Unmodelled {
public:
    /// The ad starts at that line of that file.
    void see(AdKind kind, const AdView& ad, const std::string& file, int line);
    void see(const Config& config);

    /// Returns a warning for each such feature, which names the line and the word that showed it. The config's come
    /// before an ad's.
    Problems warnings() const;

private:
    enum class Feature { Flocking, ParallelJobs };

    struct Sign {
        std::string words;
        Location where{};
    };

    std::map<Feature, Sign> m_signs;
};

/// Warns of a release whose rules are not known.
Problems warnOfVersion(const HTCondorVersion& version);

} // namespace quotalab
