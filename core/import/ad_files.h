#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/import/ad_source.h"
#include "core/import/snapshot.h"

namespace quotalab {

/// Reads files of ads twice: first to show `filter` every ad, then to record what it keeps. So no whole ad is held.
/// If there are no slot ads, or no job ads, the filter is shown the machines or the batches of `onto` instead.
/// `files` get their roles, and are joined by those of `earlier` whose role none of them has.
Outcome<Snapshot> readSnapshot(std::vector<AdSource>& files, const std::vector<AdSource>& earlier, const Scenario& onto,
                               AttributeFilter& filter, const Progress& progress);

} // namespace quotalab
