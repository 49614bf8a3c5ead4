#include "core/import/ad_files.h"

#include <algorithm>
#include <span>

namespace quotalab {
namespace {

AdRole roleOf(AdKind kind, const AdView& ad) {
    if (kind == AdKind::Job) {
        return hasLeftTheQueue(ad) ? AdRole::History : AdRole::Queue;
    }
    if (kind == AdKind::Negotiator) {
        return AdRole::Negotiators;
    }
    return kind == AdKind::Slot ? AdRole::Slots : kind == AdKind::Submitter ? AdRole::Submitters : AdRole::Other;
}

std::vector<AdSource> stillWanted(std::vector<AdSource> earlier, const std::vector<AdSource>& files) {
    std::erase_if(earlier, [&](const AdSource& source) {
        // Files of priorities are not read again, because the scenario holds all that they say.
        return source.role == AdRole::Other || !source.input.exists() ||
               std::ranges::any_of(files, [&](const AdSource& file) {
                   return file.role == source.role || file.input.path() == source.input.path();
               });
    });
    return earlier;
}

struct UnusableAd {
    std::string kind;
    std::string lacking;
    std::string command; ///< It prints such ads.
};

std::optional<UnusableAd> recordAd(AdRecords& records, AdKind kind, const AdView& ad, const AttributeFilter& filter) {
    const auto explained = [](const std::optional<std::string>& lacking, const char* name, const char* command) {
        return lacking ? std::optional(UnusableAd{name, *lacking, command}) : std::nullopt;
    };
    switch (kind) {
    case AdKind::Slot:
        return explained(recordSlot(records, ad, filter), "slot", "condor_status -long");
    case AdKind::Job:
        return explained(recordJob(records, ad, filter), "job", "condor_q -global -allusers -long");
    case AdKind::Submitter:
        return explained(recordSubmitter(records, ad), "submitter", "condor_status -submitters -long");
    case AdKind::Account:
    case AdKind::Accounts:
        return explained(records.accounts.record(ad), "accounting", "condor_userprio -allusers -long");
    case AdKind::Negotiator:
        return {};
    case AdKind::Other:
        break;
    }
    ++records.leftOut["ads of daemons and other things that negotiation does not read"];
    return {};
}

} // namespace

Problems AdFiles::forEachAd(const AdSource& file, const Visit& visit, const classad::LiteralFilter& wanted) {
    const Progress advance = [this](std::int64_t done, std::int64_t /*total*/) {
        m_cancelled = m_cancelled || (m_progress && !m_progress(m_doneBytes + done, m_totalBytes));
        return !m_cancelled;
    };
    if (!advance(0, 0)) {
        return {};
    }
    const auto sink = [&](classad::Ad&& ad, int line) { visit(AdView(ad, file.isTable), line); };
    Problems problems = classad::readAds(file.input, sink, advance, wanted);
    m_doneBytes += file.input.size();
    return problems;
}

Problems AdFiles::survey(const std::vector<AdSource>& earlier, const Scenario& onto, AttributeFilter& filter,
                         Daemons& daemons) {
    bool anySlots = false;
    bool anyJobs = false;
    Problems problems;
    const auto wanted = [](std::string_view name) {
        return AttributeFilter::surveysLiteral(name) || Daemons::reads(name);
    };
    const auto surveyAll = [&](std::span<AdSource> files) {
        for (const AdSource& file : files) {
            m_totalBytes += 2 * file.input.size();
        }
        for (AdSource& file : files) {
            const auto visit = [&](const AdView& ad, int /*line*/) {
                const AdKind kind = ad.kind();
                file.role = std::min(file.role, roleOf(kind, ad));
                daemons.see(kind, ad);
                if (kind == AdKind::Slot || kind == AdKind::Job) {
                    (kind == AdKind::Slot ? anySlots : anyJobs) = true;
                    filter.survey(kind == AdKind::Slot ? Side::Slot : Side::Job, ad);
                }
            };
            append(problems, forEachAd(file, visit, wanted));
        }
    };
    surveyAll(m_files);
    if (!hasErrors(problems)) {
        std::vector<AdSource> again = stillWanted(earlier, m_files);
        surveyAll(again);
        m_files.insert(m_files.begin(), again.begin(), again.end());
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
    return problems;
}

Outcome<AdRecords> AdFiles::record(const AttributeFilter& filter) {
    constexpr std::size_t mostReported = 10;
    // The slots come first, because what they have decides whether a job's request depends on them.
    std::vector<AdSource> files = m_files;
    std::ranges::stable_partition(files, [](const AdSource& file) { return file.role == AdRole::Slots; });
    AdRecords records;
    Problems problems;
    for (const AdSource& file : files) {
        std::vector<std::pair<int, UnusableAd>> unusable;
        bool anyUsable = false;
        const auto visit = [&](const AdView& ad, int line) {
            const AdKind kind = ad.kind();
            records.unmodelled.see(kind, ad, file.input.path(), line);
            std::optional<UnusableAd> fault = recordAd(records, kind, ad, filter);
            anyUsable = anyUsable || (!fault && kind != AdKind::Other);
            if (fault) {
                ++records.leftOut["ads that lack an attribute which is needed"];
            }
            if (fault && unusable.size() < mostReported) {
                unusable.emplace_back(line, std::move(*fault));
            }
        };
        append(problems, forEachAd(file, visit));
        for (const auto& [line, ad] : unusable) {
            problems.push_back(
                {anyUsable ? Severity::Warning : Severity::Error,
                 "incomplete-ad",
                 {file.input.path(), line},
                 "The " + ad.kind + " ad that starts here has no usable " + ad.lacking +
                     (anyUsable ? ", so it is left out."
                                : ", and the file has no ad that can be used. Give the whole output of \"" +
                                      ad.command + "\".")});
        }
    }
    if (hasErrors(problems) || m_cancelled) {
        return {{}, std::move(problems)};
    }
    return {std::move(records), std::move(problems)};
}

} // namespace quotalab
