#include "core/config/metaknobs.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace quotalab::config {
namespace {

struct MetaknobCategory {
    std::string_view name;
    std::string_view templates;
};

constexpr auto metaknobCategories = std::to_array<MetaknobCategory>({
    {"ROLE", "CentralManager Execute get_htcondor_central_manager get_htcondor_execute get_htcondor_submit Personal "
             "Submit "},
    {"FEATURE",
     "ADSTASH AssignAccountingGroup ChildCollector CommonCloudAttributesAWS CommonCloudAttributesGoogle "
     "ContinuousCronHook DefaultCheckpointDestination GANGLIA GPUs GPUsMonitor HPC_ANNEX JobsHaveInstanceIDs "
     "KRB Monitor OAUTH OneShotCronHook PartitionableSlot PelicanCache PelicanRetryPolicy PeriodicCronHook "
     "POLICY_EXPR_FRAGMENTS POLICY_HOURS_TO_START REMOTE_CONFIG REMOTE_RUNTIME_CONFIG ScheddCronContinuous "
     "ScheddCronOneShot ScheddCronPeriodic ScheddUsermapFile SetJobAttrFromUsermap StartdCronContinuous "
     "StartdCronOneShot StartdCronPeriodic StaticSlots TESTINGMODE_POLICY_VALUES UWCS_DESKTOP_POLICY_VALUES "},
    {"POLICY",
     "ALWAYS_RUN_JOBS DESKTOP DESKTOP_HOURS DESKTOP_IDLE HOLD_IF_CPUS_EXCEEDED HOLD_IF_DISK_EXCEEDED "
     "HOLD_IF_MEMORY_EXCEEDED HOLD_IF_RUNTIME_EXCEEDS LIMIT_JOB_RUNTIMES OnlyRegisteredCheckpointDestinations "
     "PREEMPT_IF PREEMPT_IF_CPUS_EXCEEDED PREEMPT_IF_DISK_EXCEEDED PREEMPT_IF_MEMORY_EXCEEDED "
     "PREEMPT_IF_RUNTIME_EXCEEDS STARTD_PUBLISH_CpusUsage UWCS_DESKTOP WANT_HOLD_IF "},
    {"SECURITY",
     "FIPS get_htcondor_idtokens HOST_BASED recommended recommended_v24_0 recommended_v9_0 STRONG USER_BASED "
     "WITH_AUTHENTICATION "},
});

bool listsWord(std::string_view list, std::string_view wanted) {
    return std::ranges::any_of(splitAtAny(list),
                               [&](std::string_view word) { return equalIgnoringCase(word, wanted); });
}

std::string_view templatesOf(std::string_view category) {
    for (const MetaknobCategory& known : metaknobCategories) {
        if (equalIgnoringCase(known.name, category)) {
            return known.templates;
        }
    }
    return {};
}

} // namespace

bool isMetaknobCategory(std::string_view category) {
    return !templatesOf(category).empty();
}

std::optional<Metaknob> findMetaknob(std::string_view category, std::string_view name) {
    if (!listsWord(templatesOf(category), name)) {
        return {};
    }
    if (equalIgnoringCase(name, "ALWAYS_RUN_JOBS")) {
        return Metaknob{{{"PREEMPTION_REQUIREMENTS", "False"},
                         {"NEGOTIATOR_CONSIDER_PREEMPTION", "False"},
                         {"CLAIM_WORKLIFE", "1200"},
                         {"MAXJOBRETIREMENTTIME", "2147483647"}}};
    }
    if (listsWord("DESKTOP DESKTOP_HOURS DESKTOP_IDLE", name)) {
        return Metaknob{{{"CLAIM_WORKLIFE", ""}}};
    }
    return Metaknob{
        {},
        !listsWord("UWCS_DESKTOP UWCS_DESKTOP_POLICY_VALUES TESTINGMODE_POLICY_VALUES POLICY_EXPR_FRAGMENTS", name)};
}

std::vector<std::string_view> metaknobNames(std::string_view list) {
    std::vector<std::string_view> names;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= list.size(); ++at) {
        const char letter = at < list.size() ? list[at] : ' ';
        if (depth > 0 || std::string_view(" \t,(").find(letter) != std::string_view::npos) {
            if (at > start) {
                names.push_back(list.substr(start, at - start));
            }
            start = at + 1;
            depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        }
    }
    return names;
}

} // namespace quotalab::config
