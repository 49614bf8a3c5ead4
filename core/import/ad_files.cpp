#include "core/import/ad_files.h"

#include "core/classad/ad_reader.h"

#include <QFileInfo>

#include <algorithm>
#include <span>

namespace quotalab {
namespace {

std::int64_t bytesIn(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).size();
}

/// Reads the files of ads in both passes of an import, and reports one progress for it all.
class AdPasses {
public:
    using Visit = std::function<void(const AdView& ad, AdSource& file, int line)>;

    explicit AdPasses(const Progress& progress) : m_progress(progress) {}

    bool cancelled() const { return m_cancelled; }

    void expect(std::span<const AdSource> files) {
        for (const AdSource& file : files) {
            m_totalBytes += 2 * bytesIn(file.path);
        }
    }

    Problems forEachAd(std::span<AdSource> files, const Visit& visit, const classad::LiteralFilter& wanted = {}) {
        const Progress advance = [this](std::int64_t done, std::int64_t /*total*/) {
            m_cancelled = m_cancelled || (m_progress && !m_progress(m_doneBytes + done, m_totalBytes));
            return !m_cancelled;
        };
        Problems problems;
        for (AdSource& file : files) {
            if (!advance(0, 0)) {
                break;
            }
            const auto sink = [&](classad::Ad&& ad, int line) { visit(AdView(ad, file.isTable), file, line); };
            append(problems, classad::readAds(file.path, sink, advance, wanted));
            m_doneBytes += bytesIn(file.path);
        }
        return problems;
    }

private:
    const Progress& m_progress;
    std::int64_t m_totalBytes = 0;
    std::int64_t m_doneBytes = 0;
    bool m_cancelled = false;
};

AdRole roleOf(AdKind kind, const AdView& ad) {
    if (kind == AdKind::Job) {
        return hasLeftTheQueue(ad) ? AdRole::History : AdRole::Queue;
    }
    return kind == AdKind::Slot ? AdRole::Slots : kind == AdKind::Submitter ? AdRole::Submitters : AdRole::Other;
}

std::vector<AdSource> stillWanted(std::vector<AdSource> earlier, const std::vector<AdSource>& files) {
    std::erase_if(earlier, [&](const AdSource& source) {
        // Files of priorities are not read again, because the scenario holds all that they say.
        return source.role == AdRole::Other || !QFileInfo::exists(QString::fromStdString(source.path)) ||
               std::ranges::any_of(
                   files, [&](const AdSource& file) { return file.role == source.role || file.path == source.path; });
    });
    return earlier;
}

Problems surveyAds(AdPasses& passes, std::vector<AdSource>& files, const std::vector<AdSource>& earlier,
                   const Scenario& onto, AttributeFilter& filter) {
    bool anySlots = false;
    bool anyJobs = false;
    const auto survey = [&](std::span<AdSource> some) {
        passes.expect(some);
        const auto visit = [&](const AdView& ad, AdSource& file, int /*line*/) {
            const AdKind kind = ad.kind();
            file.role = std::min(file.role, roleOf(kind, ad));
            if (kind == AdKind::Slot || kind == AdKind::Job) {
                (kind == AdKind::Slot ? anySlots : anyJobs) = true;
                filter.survey(kind == AdKind::Slot ? Side::Slot : Side::Job, ad);
            }
        };
        return passes.forEachAd(some, visit, AttributeFilter::surveysLiteral);
    };
    Problems problems = survey(files);
    if (!hasErrors(problems)) {
        std::vector<AdSource> again = stillWanted(earlier, files);
        append(problems, survey(again));
        files.insert(files.begin(), again.begin(), again.end());
    }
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

Outcome<Snapshot> readSnapshot(std::vector<AdSource>& files, const std::vector<AdSource>& earlier, const Scenario& onto,
                               AttributeFilter& filter, const Progress& progress) {
    constexpr int mostIncompleteAds = 10;
    AdPasses passes(progress);
    Problems problems = surveyAds(passes, files, earlier, onto, filter);
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }

    Snapshot snapshot;
    Problems incomplete;
    problems = passes.forEachAd(files, [&](const AdView& ad, const AdSource& file, int line) {
        if (auto fault = recordAd(snapshot, ad, filter); fault && std::ssize(incomplete) < mostIncompleteAds) {
            incomplete.push_back({Severity::Error, "incomplete-ad", {file.path, line}, std::move(*fault)});
        }
    });
    append(problems, incomplete);
    if (hasErrors(problems) || passes.cancelled()) {
        return {{}, std::move(problems)};
    }
    return {std::move(snapshot), std::move(problems)};
}

} // namespace quotalab
