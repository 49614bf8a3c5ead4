#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/import/ad_source.h"
#include "core/scenario/scenario.h"

namespace quotalab {

struct Import {
    Scenario scenario;
    /// What was read, assumed and left out, a sentence each.
    std::vector<std::string> summary;
    /// The files of ads that were read.
    std::vector<AdSource> adSources{};
};

enum class HistoryUse {
    Automatic, ///< It gives run times to a queue, and is replayed where there is none.
    Replay,
};

/// Builds a scenario from config files, ads and the accountant's state, telling each by its content. What the files do
/// not give is taken from `onto`; where that has no pool or no load either, a plain one is supplied. The problems
/// include the config's: one with errors still gives a scenario, so that it can be mended.
/// `earlier` are the sources of the pool and the load in `onto`. Those that no new file replaces are read again, so
/// that files given one by one come to the same as files given together.
/// A `version` wins over the one that the ads show, and that over the one in `onto`.
Outcome<Import> importFiles(const InputFiles& inputs, const Scenario& onto = {}, const Progress& progress = {},
                            HistoryUse history = HistoryUse::Automatic, const std::vector<AdSource>& earlier = {},
                            std::optional<HTCondorVersion> version = {});

} // namespace quotalab
