#include "core/config/negotiator_knobs.h"

#include "core/base/text.h"
#include "core/config/limits.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace quotalab {
namespace {

using config::excerpt;
using config::findKnob;
using config::Knob;
using config::KnobReader;

/// The names that the negotiator keeps, in its order.
std::vector<std::string> keptGroupNames(KnobReader& reader) {
    const std::string list = reader.text("GROUP_NAMES");
    std::vector<std::string_view> names = splitAtAny(list);
    const auto warn = [&](std::string code, std::string_view name, const std::string& cause) {
        reader.report("GROUP_NAMES", Severity::Warning, std::move(code), "The group " + excerpt(name) + cause);
    };
    if (names.size() > config::maxGroups) {
        reader.report("GROUP_NAMES", Severity::Error, "limit",
                      "GROUP_NAMES has " + std::to_string(names.size()) + " names. The limit is " +
                          std::to_string(config::maxGroups) + ".");
        return {};
    }
    if (std::erase(names, rootGroupName) > 0) {
        warn("reserved-group", rootGroupName,
             " is dropped, because that is the root's name. Remove it from GROUP_NAMES.");
    }
    // Unstable, as in HTCondor: it decides which spelling of a repeated name is kept.
    std::sort(names.begin(), names.end(),
              [](std::string_view left, std::string_view right) { return compareIgnoringCase(left, right) < 0; });
    std::vector<std::string> kept;
    std::unordered_set<std::string> known;
    for (const std::string_view name : names) {
        const std::string_view parent = name.substr(0, name.rfind('.'));
        if (parent.size() < name.size() && !known.contains(lowerCase(parent))) {
            warn("missing-parent", name,
                 " is dropped, because its parent " + excerpt(parent) +
                     " is not a group. Add the parent to GROUP_NAMES.");
        } else if (!known.insert(lowerCase(name)).second) {
            warn("duplicate-group", name, " is in GROUP_NAMES more than once, ignoring case. Only one is kept.");
        } else {
            kept.emplace_back(name);
        }
    }
    return kept;
}

/// Comments, quotation marks and hyphens in GROUP_NAMES make groups that no knob can name.
void warnOfOddNames(KnobReader& reader, const std::vector<GroupSettings>& groups) {
    std::string odd;
    for (const GroupSettings& group : groups) {
        if (!config::isValidName(group.name)) {
            odd += " " + group.name;
        }
    }
    if (!odd.empty()) {
        reader.report("GROUP_NAMES", Severity::Warning, "odd-group-name",
                      "No knob can give a quota to these groups: " + excerpt(odd) +
                          ". Keep to letters, digits and \"_\". HTCondor takes quotation marks, no-break spaces and "
                          "a \"#\" with the words after it for names.");
    }
}

void readGroups(KnobReader& reader, NegotiatorSettings& settings) {
    const Knob& staticQuota = *findKnob("GROUP_QUOTA_<group>");
    const Knob& dynamicQuota = *findKnob("GROUP_QUOTA_DYNAMIC_<group>");
    const Knob& acceptSurplus = *findKnob("GROUP_ACCEPT_SURPLUS_<group>");
    const Knob& autoregroup = *findKnob("GROUP_AUTOREGROUP_<group>");
    const Knob& priorityFactor = *findKnob("GROUP_PRIO_FACTOR_<group>");
    settings.acceptSurplus = reader.boolean("GROUP_ACCEPT_SURPLUS");
    settings.autoregroup = reader.boolean("GROUP_AUTOREGROUP");
    for (const std::string& name : keptGroupNames(reader)) {
        const auto own = [&](const Knob& knob) { return reader.number(knob, std::string(knob.stem()) + name); };
        GroupSettings group{name};
        // Beside a static quota, the negotiator never looks at the dynamic one.
        const auto cores = own(staticQuota);
        group.quotaKind = cores ? QuotaKind::Static : QuotaKind::Dynamic;
        const auto quota = cores ? cores : own(dynamicQuota);
        group.quota = quota.value_or(0);
        if (!quota) {
            settings.groupsWithoutQuota.push_back(name);
        }
        group.acceptSurplus = own(acceptSurplus).value_or(settings.acceptSurplus) != 0;
        group.autoregroup = own(autoregroup).value_or(settings.autoregroup) != 0;
        if (const auto factor = own(priorityFactor); factor != 0.0) { // The accountant takes 0 for "not set".
            group.priorityFactor = factor;
        }
        settings.groups.push_back(std::move(group));
    }
    warnOfOddNames(reader, settings.groups);
    reader.setHasGroups(!settings.groups.empty());
}

void readAllocation(KnobReader& reader, NegotiatorSettings& settings) {
    settings.interval = static_cast<std::int64_t>(reader.number("NEGOTIATOR_INTERVAL"));
    if (settings.interval < 1) {
        reader.report("NEGOTIATOR_INTERVAL", Severity::Warning, "not-simulated",
                      "NEGOTIATOR_INTERVAL is below 1. Cycles are simulated one second apart.");
        settings.interval = 1;
    }
    settings.cycleDelay = static_cast<std::int64_t>(
        std::max(reader.number("NEGOTIATOR_CYCLE_DELAY"), reader.number("NEGOTIATOR_MIN_INTERVAL")));
    settings.useSlotWeights = reader.boolean("NEGOTIATOR_USE_SLOT_WEIGHTS");
    settings.useWeightedDemand = reader.boolean("NEGOTIATOR_USE_WEIGHTED_DEMAND");
    settings.allowOversubscription = reader.boolean("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION");
    settings.strictEnforceQuota = reader.boolean("NEGOTIATOR_STRICT_ENFORCE_QUOTA");
    settings.maxAllocationRounds = static_cast<std::int64_t>(reader.number("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS"));
    settings.roundRobinRate = reader.number("GROUP_QUOTA_ROUND_ROBIN_RATE");
    auto groupSort = reader.expression("GROUP_SORT_EXPR");
    if (!groupSort) {
        reader.report("GROUP_SORT_EXPR", Severity::Error, "bad-expression",
                      "GROUP_SORT_EXPR cannot be empty. Remove the line to get the default order.");
        groupSort = classad::parse(findKnob("GROUP_SORT_EXPR")->defaultValue).expression;
    }
    settings.groupSort = *groupSort;
}

void readPriorities(KnobReader& reader, NegotiatorSettings& settings) {
    settings.priorityHalfLife = reader.number("PRIORITY_HALFLIFE");
    settings.defaultPriorityFactor = reader.number("DEFAULT_PRIO_FACTOR");
    settings.niceUserPriorityFactor = reader.number("NICE_USER_PRIO_FACTOR");
    settings.remotePriorityFactor = reader.number("REMOTE_PRIO_FACTOR");
    settings.accountantLocalDomain = reader.text("ACCOUNTANT_LOCAL_DOMAIN");
}

void readMatchmaking(KnobReader& reader, NegotiatorSettings& settings) {
    settings.considerPreemption = reader.boolean("NEGOTIATOR_CONSIDER_PREEMPTION");
    settings.considerEarlyPreemption = reader.boolean("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION");
    settings.allowPslotPreemption = reader.boolean("ALLOW_PSLOT_PREEMPTION");
    settings.preJobRank = reader.expression("NEGOTIATOR_PRE_JOB_RANK");
    settings.postJobRank = reader.expression("NEGOTIATOR_POST_JOB_RANK");
    settings.preemptionRequirements = reader.expression("PREEMPTION_REQUIREMENTS");
    settings.preemptionRank = reader.expression("PREEMPTION_RANK");
    settings.slotConstraint = reader.expression("NEGOTIATOR_SLOT_CONSTRAINT");
    settings.jobConstraint = reader.expression("NEGOTIATOR_JOB_CONSTRAINT");
    settings.submitterConstraint = reader.expression("NEGOTIATOR_SUBMITTER_CONSTRAINT");
    settings.poolSizeConstraint = reader.expression("NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT");
    if (!settings.poolSizeConstraint) {
        settings.poolSizeConstraint = reader.expression("GROUP_DYNAMIC_MACH_CONSTRAINT");
    }
}

ConcurrencyLimitSettings readConcurrencyLimits(const config::ParsedConfig& parsed, Problems& problems) {
    constexpr std::string_view suffix = "_limit";
    constexpr std::string_view prefix = "concurrency_limit_default_";
    std::set<std::string_view> names;
    for (const auto& [name, definition] : parsed.macros.definitions()) {
        if (const auto bare = parsed.macros.withoutPrefix(name); bare.ends_with(suffix) || bare.starts_with(prefix)) {
            names.insert(bare);
        }
    }
    Problems found;
    KnobReader reader(parsed, found);
    ConcurrencyLimitSettings limits;
    limits.otherwise = reader.number("CONCURRENCY_LIMIT_DEFAULT");
    for (const std::string_view name : names) {
        const config::Definition& definition = *parsed.macros.find(name);
        const bool isDefault = name.starts_with(prefix);
        const std::size_t problemsBefore = found.size();
        const auto limit = reader.number(*findKnob(isDefault ? "CONCURRENCY_LIMIT_DEFAULT_<name>" : "<name>_LIMIT"),
                                         parsed.macros.withoutPrefix(definition.name));
        if (limit && isDefault) {
            limits.byPrefix.emplace(name.substr(prefix.size()), *limit);
        } else if (limit) {
            limits.byName.emplace(name.substr(0, name.size() - suffix.size()), *limit);
        }
        // Many macros end in _LIMIT. One that does not even start with a digit was hardly meant as a limit.
        if (!isDefault && definition.value.find_first_of("0123456789") != 0 &&
            !hasErrors({found.begin() + static_cast<std::ptrdiff_t>(problemsBefore), found.end()})) {
            found.resize(problemsBefore);
        }
    }
    append(problems, found);
    return limits;
}

} // namespace

NegotiatorSettings config::readNegotiatorKnobs(const ParsedConfig& parsed, Problems& problems) {
    const Daemon& daemon = parsed.macros.daemon();
    KnobReader reader(parsed, problems);
    NegotiatorSettings settings;
    settings.localName = daemon.localName;
    readGroups(reader, settings);
    readAllocation(reader, settings);
    readPriorities(reader, settings);
    readMatchmaking(reader, settings);
    settings.concurrencyLimits = readConcurrencyLimits(parsed, problems);
    settings.hasFloors = daemon.version.isAtLeast(10, 2, 0);
    settings.showsHolderFloor = daemon.version.isAtLeast(25, 8, 2);
    settings.dischargesPreempted = !daemon.version.isAtLeast(25, 10, 1);
    reader.checkUnsimulated(Machine::CentralManager);
    return settings;
}

} // namespace quotalab
