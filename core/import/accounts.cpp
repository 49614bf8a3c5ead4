#include "core/import/accounts.h"

#include "core/accountant/six_decimals.h"
#include "core/import/accountant_log.h"

namespace quotalab {
namespace {

/// `suffix` is the number in condor_userprio's attribute names.
SubmitterStart submitterIn(const AdView& ad, const std::string& name, const std::string& suffix) {
    const auto positive = [&](const char* attribute) {
        const auto found = ad.number(attribute + suffix);
        return found > 0 ? found : std::nullopt;
    };
    const auto floor = ad.whole("Floor" + suffix);
    const auto ceiling = ad.whole("Ceiling" + suffix);
    return {.name = name,
            .priority = positive("Priority"),
            .priorityFactor = positive("PriorityFactor"),
            .floor = floor > 0 ? floor : std::nullopt,
            .ceiling = ceiling >= 0 ? ceiling : std::nullopt,
            .accumulatedUsage = positive("WeightedAccumulatedUsage").value_or(0)};
}

ObservedGroup groupIn(const AdView& ad, const std::string& name, const std::string& suffix) {
    return {name, ad.number("EffectiveQuota" + suffix), ad.number("SubtreeQuota" + suffix),
            ad.number("Requested" + suffix), ad.number("WeightedResourcesUsed" + suffix)};
}

bool isGroupName(const std::string& name) {
    return name.find('@') == std::string::npos;
}

} // namespace

std::optional<std::string> Accounts::record(const AdView& ad) {
    if (ad.kind() == AdKind::Account) {
        return recordOne(ad, "");
    }
    const auto count = ad.whole("NumSubmittors");
    if (!count) {
        return "NumSubmittors";
    }
    for (std::int64_t number = 1; number <= *count; ++number) {
        const std::string suffix = std::to_string(number);
        // This attribute is printed last, so a file that was cut short lacks it.
        if (ad.has("AccumulatedUsage" + suffix) && !ad.has("WeightedResourcesUsed" + suffix)) {
            return "WeightedResourcesUsed" + suffix;
        }
        if (auto lacking = recordOne(ad, suffix)) {
            return lacking;
        }
    }
    return {};
}

std::optional<std::string> Accounts::recordOne(const AdView& ad, const std::string& suffix) {
    const std::string name = ad.text("Name" + suffix);
    if (name.empty()) {
        return "Name" + suffix;
    }
    const Source source = ad.has("MyType") ? Source::Collector : Source::Userprio;
    if (ad.isTrue("IsAccountingGroup" + suffix) || isGroupName(name)) {
        m_groups[name][source] = groupIn(ad, name, suffix);
        return {};
    }
    SubmitterStart submitter = submitterIn(ad, name, suffix);
    if (!submitter.priority || !submitter.priorityFactor) {
        return (submitter.priority ? "PriorityFactor" : "Priority") + suffix;
    }
    // An ad's Priority is the effective one.
    submitter.priority = sixDecimals(*submitter.priority / *submitter.priorityFactor);
    m_submitters[name][source] = std::move(submitter);
    return {};
}

Problems Accounts::readLog(const InputFile& file) {
    const auto [customers, problems] = readAccountantLog(file);
    if (!customers) {
        return problems;
    }
    for (const auto& [name, ad] : *customers) {
        if (!isGroupName(name)) {
            m_submitters[name][Source::Log] = submitterIn(AdView(ad), name, "");
        } else if (ObservedGroup group = groupIn(AdView(ad), name, ""); group.usage) {
            m_groups[name][Source::Log] = std::move(group);
        }
    }
    return problems;
}

void Accounts::applyTo(Scenario& scenario) const {
    if (!m_submitters.empty()) {
        scenario.submitters.clear();
    }
    for (const auto& [name, bySource] : m_submitters) {
        scenario.submitters.push_back(bySource.rbegin()->second);
    }
    if (!m_groups.empty()) {
        scenario.observed.clear();
    }
    for (const auto& [name, bySource] : m_groups) {
        ObservedGroup& merged = scenario.observed.emplace_back(ObservedGroup{name});
        for (const auto& [source, group] : bySource) {
            for (const auto figure : {&ObservedGroup::quota, &ObservedGroup::subtreeQuota, &ObservedGroup::requested,
                                      &ObservedGroup::usage}) {
                merged.*figure = group.*figure ? group.*figure : merged.*figure;
            }
        }
    }
}

} // namespace quotalab
