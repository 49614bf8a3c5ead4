#include "core/templates/site.h"

#include "core/base/comma_separated.h"
#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/group_edit.h"
#include "core/prose/prose.h"
#include "core/quota/quotas.h"
#include "core/templates/answer_check.h"
#include "core/templates/parts.h"

#include <algorithm>

namespace quotalab {
namespace {

/// A group of test jobs has this static quota, or a hundredth of a smaller pool.
constexpr std::int64_t mostProbeCores = 16;

std::int64_t probeCoresOf(std::int64_t cores) {
    return std::clamp<std::int64_t>(cores / 100, 1, mostProbeCores);
}

void checkSubgroups(const SiteAnswers& answers, AnswerCheck& check) {
    std::map<std::string, NamedShares> byExperiment;
    for (const auto& [name, share] : answers.subgroups) {
        const std::string experiment = name.substr(0, name.find('.'));
        if (experiment == name || !answers.pledges.contains(experiment)) {
            check.refuse('"' + name + "\" is not below an experiment that has a pledge. Write it as in atlas.prod.");
        } else {
            byExperiment[experiment][name.substr(experiment.size() + 1)] = share;
        }
    }
    for (const auto& [experiment, shares] : byExperiment) {
        std::vector<std::string> leaves;
        double sum = 0;
        for (const auto& [leaf, share] : shares) {
            leaves.push_back(leaf);
            sum += share;
        }
        check.names(leaves, {});
        if (sum > 1 + negligible) {
            check.refuse("The subgroups of " + experiment + " add up to " + prose::percent(sum) + " of it.");
        }
    }
}

void checkLocalGroups(const SiteAnswers& answers, const std::vector<std::string>& taken, AnswerCheck& check) {
    const std::int64_t cores = answers.machines * answers.coresEach;
    std::vector<std::string> names = answers.probes;
    auto spokenFor = static_cast<double>(std::ssize(names) * probeCoresOf(cores));
    for (const auto& [owner, owned] : answers.owners) {
        check.count("The cores of " + owner, owned, 1, cores);
        names.push_back(owner);
        spokenFor += static_cast<double>(owned);
    }
    for (const auto& [experiment, share] : answers.pledges) {
        spokenFor += share * static_cast<double>(cores);
    }
    if (!names.empty()) {
        check.names(names, taken);
    }
    if (!names.empty() && spokenFor > static_cast<double>(cores) + negligible) {
        check.refuse("The pledges, the owners and the test jobs need " + prose::Unit()(spokenFor) +
                     ", which is more than the pool.");
    }
    check.wait(answers.ownersWithin);
    check.wait(answers.probesWithin);
}

/// The line goes at the end, under the comment that was added last.
void addQuotaLine(Scenario& site, std::vector<std::string>& groups, const QuotaSetting& group) {
    templates::addLines(site, {quotaKnobName(group.group, group.kind) + " = " + numberText(group.quota)});
    groups.push_back(group.group);
    site.config = withKnob(std::move(site.config), "GROUP_NAMES", commaSeparated(groups));
}

} // namespace

Outcome<Scenario> designOf(const SiteAnswers& answers) {
    using namespace templates;
    Outcome<Scenario> design = designOf(static_cast<const GridSiteAnswers&>(answers));
    if (!design.value) {
        return design;
    }
    Scenario& site = *design.value;
    std::vector<std::string> groups;
    std::ranges::transform(site.jobs, std::back_inserter(groups), &Batch::group);
    AnswerCheck check;
    checkSubgroups(answers, check);
    checkLocalGroups(answers, groups, check);
    if (check.hasFailed()) {
        return check.refusal();
    }

    const std::int64_t cores = answers.machines * answers.coresEach;
    if (!answers.subgroups.empty()) {
        addLines(site, {"", "# Otherwise a parent's quota counts on top of its subgroups'.",
                        "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = False"});
    }
    for (const auto& [name, share] : answers.subgroups) {
        addQuotaLine(site, groups, {name, QuotaKind::Dynamic, share});
        std::erase_if(site.jobs, [parent = parentName(name)](const Batch& batch) { return batch.group == parent; });
        site.jobs.push_back(backlogOf(name, cores, 2 * hour));
    }
    if (!answers.owners.empty() || !answers.probes.empty()) {
        addLines(site, {"", "# Static quotas are served first, and the pledges divide the rest."});
    }
    for (const auto& [owner, owned] : answers.owners) {
        addQuotaLine(site, groups, {owner, QuotaKind::Static, static_cast<double>(owned)});
        site.jobs.push_back(backlogOf(owner, cores, 2 * hour));
        site.promises.push_back({PromiseKind::Cores, owner, static_cast<double>(owned), answers.ownersWithin});
    }
    for (const std::string& probe : answers.probes) {
        constexpr Seconds runtime = 180;
        constexpr double perHour = 12;
        addQuotaLine(site, groups, {probe, QuotaKind::Static, static_cast<double>(probeCoresOf(cores))});
        site.jobs.push_back(backlogOf(probe, 0, runtime));
        site.jobs.back().arrivals = Arrivals{ArrivalKind::Random, perHour};
        site.promises.push_back({PromiseKind::StartWithin, probe, answers.probesWithin});
    }
    return design;
}

} // namespace quotalab
