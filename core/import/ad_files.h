#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/classad/ad_reader.h"
#include "core/import/ad_records.h"
#include "core/import/ad_source.h"
#include "core/import/daemons.h"

#include <span>

namespace quotalab {

/// Reads files of ads twice, under one progress: first to survey every ad, then to record what the filter keeps. So no
/// whole ad is held.
class AdFiles {
public:
    /// Both must outlive it.
    AdFiles(std::vector<AdSource>& files, const Progress& progress) : m_files(files), m_progress(progress) {}

    /// If there are no slot ads, or no job ads, the filter is shown the machines or the batches of `onto` instead.
    /// The files get their roles, and are joined by those of `earlier` whose role none of them has.
    Problems survey(const std::vector<AdSource>& earlier, const Scenario& onto, AttributeFilter& filter,
                    Daemons& daemons);
    /// The filter must be settled. An unusable ad is a warning, unless its file has no usable one.
    Outcome<AdRecords> record(const AttributeFilter& filter);

    bool cancelled() const { return m_cancelled; }

private:
    using Visit = std::function<void(const AdView& ad, int line)>;
    Problems forEachAd(const AdSource& file, const Visit& visit, const classad::LiteralFilter& wanted = {});

    std::vector<AdSource>& m_files;
    const Progress& m_progress;
    std::int64_t m_totalBytes = 0;
    std::int64_t m_doneBytes = 0;
    bool m_cancelled = false;
};

} // namespace quotalab
