#include "core/scenario/import/ad_files.h"

#include "core/classad/ad_reader.h"

#include <QFileInfo>

namespace quotalab {
namespace {

std::int64_t bytesIn(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).size();
}

/// Walks the files any number of times, with one progress for all the passes.
class AdPasses {
public:
    AdPasses(const std::vector<std::string>& paths, int passes, const Progress& progress)
        : m_paths(paths), m_progress(progress) {
        for (const std::string& path : paths) {
            m_totalBytes += passes * bytesIn(path);
        }
    }

    bool cancelled() const { return m_cancelled; }

    Problems forEachAd(const std::function<void(const AdView& ad, const std::string& file, int line)>& visit) {
        const Progress advance = [this](std::int64_t done, std::int64_t /*total*/) {
            m_cancelled = m_cancelled || (m_progress && !m_progress(m_doneBytes + done, m_totalBytes));
            return !m_cancelled;
        };
        Problems problems;
        for (const std::string& path : m_paths) {
            if (!advance(0, 0)) {
                break;
            }
            const auto sink = [&](classad::Ad&& ad, int line) { visit(AdView(ad), path, line); };
            append(problems, classad::readAds(path, sink, advance));
            m_doneBytes += bytesIn(path);
        }
        return problems;
    }

private:
    const std::vector<std::string>& m_paths;
    const Progress& m_progress;
    std::int64_t m_totalBytes = 0;
    std::int64_t m_doneBytes = 0;
    bool m_cancelled = false;
};

/// Notices a file that was cut between two lines. Attributes come in the order of their names, so its last ad then
/// lacks a late one that all the others have.
class CutFiles {
public:
    void see(AdKind kind, const AdView& ad, const std::string& file, int line) {
        Ending& ending = m_byFile[file];
        const bool whole = ad.has(kind == AdKind::Slot ? "WithinResourceLimits" : "User");
        ++(whole ? ending.wholeAds : ending.shortAds);
        ending.shortLastAd = whole ? 0 : line;
    }

    Problems warnings() const {
        Problems problems;
        for (const auto& [file, ending] : m_byFile) {
            if (ending.wholeAds > 0 && ending.shortAds == 1 && ending.shortLastAd > 0) {
                problems.push_back({Severity::Warning,
                                    "ads-cut-short",
                                    {file, ending.shortLastAd},
                                    "The last ad, which starts here, ends earlier than all the others. The file may "
                                    "have been cut short."});
            }
        }
        return problems;
    }

private:
    struct Ending {
        std::int64_t wholeAds = 0;
        std::int64_t shortAds = 0;
        int shortLastAd = 0; ///< Its line.
    };
    std::map<std::string, Ending> m_byFile;
};

Problems surveyAds(AdPasses& passes, const Scenario& onto, AttributeFilter& filter) {
    bool anySlots = false;
    bool anyJobs = false;
    Problems problems = passes.forEachAd([&](const AdView& ad, const std::string& /*file*/, int /*line*/) {
        if (const AdKind kind = ad.kind(); kind != AdKind::Other) {
            (kind == AdKind::Slot ? anySlots : anyJobs) = true;
            filter.survey(kind == AdKind::Slot ? Side::Slot : Side::Job, ad);
        }
    });
    if (!anySlots) {
        for (const MachineClass& machines : onto.machines) {
            filter.survey(machines);
        }
    }
    if (!anyJobs) {
        filter.expectAnyJobs();
        for (const Batch& batch : onto.jobs) {
            filter.survey(batch);
        }
    }
    return problems;
}

Problem incompleteAd(AdKind kind, const std::string& lacking, Location where) {
    const bool slot = kind == AdKind::Slot;
    return {Severity::Error, "incomplete-ad", std::move(where),
            std::string("The ") + (slot ? "slot" : "job") + " ad that starts here has no usable " + lacking +
                ". The file may be cut short. Give the whole output of \"" +
                (slot ? "condor_status -long" : "condor_q -allusers -long") + "\"."};
}

} // namespace

Outcome<Snapshot> readSnapshot(const std::vector<std::string>& paths, const Scenario& onto, AttributeFilter& filter,
                               const Progress& progress) {
    constexpr int mostIncompleteAds = 10;
    AdPasses passes(paths, 2, progress);
    Problems problems = surveyAds(passes, onto, filter);
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }

    Snapshot snapshot;
    Problems incomplete;
    CutFiles cutFiles;
    problems = passes.forEachAd([&](const AdView& ad, const std::string& file, int line) {
        const AdKind kind = ad.kind();
        if (kind == AdKind::Other) {
            ++snapshot.leftOut["ads that are neither a slot's nor a job's"];
            return;
        }
        cutFiles.see(kind, ad, file, line);
        const auto lacking = kind == AdKind::Slot ? recordSlot(snapshot, ad, filter) : recordJob(snapshot, ad, filter);
        if (lacking && std::ssize(incomplete) < mostIncompleteAds) {
            incomplete.push_back(incompleteAd(kind, *lacking, {file, line}));
        }
    });
    append(problems, incomplete);
    if (problems.empty()) {
        problems = cutFiles.warnings();
    }
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }
    return {std::move(snapshot), std::move(problems)};
}

} // namespace quotalab
