#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/scenario/import/snapshot.h"

namespace quotalab {

struct AdFile {
    std::string path;
    bool isTable = false;
};

/// Reads files of ads twice: first to show `filter` every ad, then to record what it keeps. So no whole ad is held.
/// The side of which there are no ads is surveyed in `onto`.
Outcome<Snapshot> readSnapshot(const std::vector<AdFile>& files, const Scenario& onto, AttributeFilter& filter,
                               const Progress& progress);

} // namespace quotalab
