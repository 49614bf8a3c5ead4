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
    AdPasses(const std::vector<AdFile>& files, int passes, const Progress& progress)
        : m_files(files), m_progress(progress) {
        for (const auto& [path, isTable] : files) {
            m_totalBytes += passes * bytesIn(path);
        }
    }

    bool cancelled() const { return m_cancelled; }

    Problems forEachAd(const std::function<void(const AdView& ad, const std::string& file, int line)>& visit, const classad::LiteralFilter& wanted = {}) {
        const Progress advance = [this](std::int64_t done, std::int64_t /*total*/) {
            m_cancelled = m_cancelled || (m_progress && !m_progress(m_doneBytes + done, m_totalBytes));
            return !m_cancelled;
        };
        Problems problems;
        for (const AdFile& file : m_files) {
            if (!advance(0, 0)) {
                break;
            }
            const auto sink = [&](classad::Ad&& ad, int line) { visit(AdView(ad, file.isTable), file.path, line); };
            append(problems, classad::readAds(file.path, sink, advance, wanted));
            m_doneBytes += bytesIn(file.path);
        }
        return problems;
    }

private:
    const std::vector<AdFile>& m_files;
    const Progress& m_progress;
    std::int64_t m_totalBytes = 0;
    std::int64_t m_doneBytes = 0;
    bool m_cancelled = false;
};

Problems surveyAds(AdPasses& passes, const Scenario& onto, AttributeFilter& filter) {
    bool anySlots = false;
    bool anyJobs = false;
    Problems problems = passes.forEachAd([&](const AdView& ad, const std::string& /*file*/, int /*line*/) {
        if (const AdKind kind = ad.kind(); kind == AdKind::Slot || kind == AdKind::Job) {
            (kind == AdKind::Slot ? anySlots : anyJobs) = true;
            filter.survey(kind == AdKind::Slot ? Side::Slot : Side::Job, ad);
        }
    }, AttributeFilter::surveysLiteral);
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
    filter.settle();
    return problems;
}

/// Returns what is wrong with the ad, if it cannot be used.
std::optional<std::string> recordAd(Snapshot& snapshot, const AdView& ad, const AttributeFilter& filter) {
    const auto explained = [](const std::optional<std::string>& lacking, const std::string& kind,
                              const std::string& command) -> std::optional<std::string> {
        if (!lacking) {
            return {};
        }
        return "The " + kind + " ad that starts here has no usable " + *lacking +
               ". The file may be cut short. Give the whole output of \"" + command + "\".";
    };
    const AdKind kind = ad.kind();
    snapshot.unmodelled.see(kind, ad);
    switch (kind) {
    case AdKind::Slot:
        return explained(recordSlot(snapshot, ad, filter), "slot", "condor_status -long");
    case AdKind::Job:
        return explained(recordJob(snapshot, ad, filter), "job", "condor_q -global -allusers -long");
    case AdKind::Submitter:
        return explained(recordSubmitter(snapshot, ad), "submitter", "condor_status -submitters -long");
    case AdKind::Account:
    case AdKind::Accounts:
        return explained(snapshot.accounts.record(ad), "accounting", "condor_userprio -allusers -long");
    case AdKind::Other:
        break;
    }
    ++snapshot.leftOut["ads of daemons and other things that negotiation does not read"];
    return {};
}

} // namespace

Outcome<Snapshot> readSnapshot(const std::vector<AdFile>& files, const Scenario& onto, AttributeFilter& filter,
                               const Progress& progress) {
    constexpr int mostIncompleteAds = 10;
    AdPasses passes(files, 2, progress);
    Problems problems = surveyAds(passes, onto, filter);
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }

    Snapshot snapshot;
    Problems incomplete;
    problems = passes.forEachAd([&](const AdView& ad, const std::string& file, int line) {
        if (auto fault = recordAd(snapshot, ad, filter); fault && std::ssize(incomplete) < mostIncompleteAds) {
            incomplete.push_back({Severity::Error, "incomplete-ad", {file, line}, std::move(*fault)});
        }
    });
    append(problems, incomplete);
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }
    return {std::move(snapshot), std::move(problems)};
}

} // namespace quotalab
