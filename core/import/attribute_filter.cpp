#include "core/import/attribute_filter.h"

#include "core/classad/evaluate.h"
#include "core/config/knobs.h"
#include "core/match/live_attributes.h"
#include "core/match/names.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr std::string_view heldForSlots =
    "Name Machine Cpus Memory Disk TotalSlotCpus TotalSlotMemory TotalSlotDisk PartitionableSlot DynamicSlot SlotType "
    "ClockMin ClockDay MyCurrentTime CurrentTime CurrentRank RemoteUser RemoteOwner AccountingGroup ConcurrencyLimits "
    "JobStart TotalJobRunTime EnteredCurrentState EnteredCurrentActivity RemoteGroup RemoteNegotiatingGroup "
    "RemoteAutoregroup State Activity Start Rank Draining RetirementTimeRemaining PreemptingUser";
constexpr std::string_view heldForJobs =
    "RequestCpus RequestMemory Rank Owner User AcctGroup AcctGroupUser AccountingGroup CurrentTime";

bool isSecret(const classad::Name& name) {
    const std::string lower = lowerCase(name.spelling());
    const auto holds = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
    // A GPU's Capability is inside a nested ad. At the top it is the old name of a claim id.
    return lower == "capability" || lower == "env" || lower == "environment" || lower.starts_with("_condor_priv") ||
           holds("claimid") || holds("transferkey") || holds("secret") || holds("password") || holds("accesskey");
}

bool isUsuallyRequired(const classad::Name& name) {
    return std::ranges::any_of(std::array{"Has", "OpSys", "FileSystemDomain", "UidDomain", "Microarch"},
                               [&](const char* prefix) { return startsWithIgnoringCase(name.spelling(), prefix); });
}

bool isConsumption(const classad::Name& name) {
    return startsWithIgnoringCase(name.spelling(), "Consumption");
}

bool isRequest(const classad::Name& name) {
    return startsWithIgnoringCase(name.spelling(), "Request");
}

bool isSizeRequest(const classad::Name& name) {
    return name == names::requestCpus || name == names::requestMemory;
}

bool isStartdPolicy(const classad::Name& name) {
    return name == names::maxJobRetirementTime || name == names::machineMaxVacateTime || name == names::claimWorklife;
}

/// A busy slot's ad repeats these from its job. A request that reads one means the job's own.
bool isJobUsage(const classad::Name& name) {
    return std::ranges::any_of(
        std::array{"MemoryUsage", "ImageSize", "ResidentSetSize", "ProportionalSetSizeKb", "DiskUsage", "CpusUsage"},
        [&](const char* usage) { return equalIgnoringCase(name.spelling(), usage); });
}

/// It stands for any slot, and notes the names that are sought in it.
struct UnknownSlot final : classad::Attributes {
    mutable std::vector<classad::Name> sought;

    classad::Binding find(const classad::Name& name) const override {
        sought.push_back(name);
        return {};
    }
};

bool isDefinedLiteral(const classad::Expression& expression) {
    return expression.literal() != nullptr && !expression.literal()->isUndefined();
}

constexpr std::array<std::string_view, 2> domainAttributes{"FileSystemDomain", "UidDomain"};

} // namespace

AttributeFilter::AttributeFilter() {
    for (const std::string_view name : splitAtAny(heldForSlots)) {
        m_heldForSlots.emplace(name);
    }
    for (const std::string_view name : splitAtAny(heldForJobs)) {
        m_heldForJobs.emplace(name);
    }
    // Arch and OpSys are kept even if unread, or generated values would stand in for the true ones.
    for (const char* name : {"Requirements", "Start", "Rank", "SlotWeight", "Arch", "OpSys", "DiskQuantum"}) {
        require(Side::Slot, classad::Name(name));
    }
    for (const char* name : {"Requirements", "ConcurrencyLimits", "MaxJobRetirementTime"}) {
        require(Side::Job, classad::Name(name));
    }
}

void AttributeFilter::requireKnob(const std::optional<classad::Expression>& knob) {
    if (knob) {
        require(Side::Slot, *knob);
        m_readings.survey(Side::Slot, {names::requirements, *knob});
    }
}

void AttributeFilter::requireKnobs(const Settings& settings) {
    const auto requireOfJob = [&](const std::optional<classad::Expression>& knob) {
        require(Side::Job, knob.value_or(classad::Expression()));
    };
    const StartdSettings& startd = settings.startd;
    for (const classad::Expression& knob : {startd.slotWeight, startd.claimWorklife.expression,
                                            startd.maxJobRetirementTime.expression, startd.maxVacateTime.expression}) {
        requireKnob(knob);
    }
    if (!startd.modifiesRequestsByDefault) {
        std::ranges::for_each(startd.modifyRequest, requireOfJob);
    }
    requireKnob(settings.defrag.drainingStart);
    requireOfJob(settings.schedd.idleJobWeight);
    for (const auto& [name, schedd] : settings.namedSchedds) {
        requireOfJob(schedd.idleJobWeight);
    }
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        const NegotiatorSettings& negotiator = settings.negotiatorAt(index);
        requireOfJob(negotiator.jobConstraint);
        for (const auto& knob :
             {negotiator.preemptionRequirements, negotiator.slotConstraint, negotiator.poolSizeConstraint}) {
            requireKnob(knob);
        }
        for (const auto& knob : {negotiator.preJobRank, negotiator.postJobRank, negotiator.preemptionRank}) {
            m_rankKnobs.push_back(knob.value_or(classad::Expression()));
        }
    }
}

void AttributeFilter::requireDefragKnobs(const DefragSettings& defrag) {
    for (const auto& knob : {defrag.wholeMachine, defrag.cancelRequirements, defrag.requirements, defrag.rank}) {
        require(Side::Slot, knob.value_or(classad::Expression()));
    }
}

void AttributeFilter::settle(const Settings& settings) {
    const Settings defaults = readSettings({}).settings; // The user may take a knob out again.
    requireKnobs(settings);
    requireKnobs(defaults);
    m_configuredPolicies = {{names::maxJobRetirementTime, settings.startd.maxJobRetirementTime},
                            {names::machineMaxVacateTime, settings.startd.maxVacateTime},
                            {names::claimWorklife, settings.startd.claimWorklife}};
    m_latelySurveyed.clear();
    for (const classad::Name& request : m_computedRequests) {
        if (isCarved(request)) {
            require(Side::Job, request);
        }
    }
    m_readings.settle(m_reach);
    // These only order the slots, so they are required after the readings have seen what decides a match.
    require(Side::Job, names::rank);
    for (const classad::Expression& knob : m_rankKnobs) {
        require(Side::Slot, knob);
    }
    // The simulation works these out for condor_defrag, and for no other reader.
    for (const std::string_view figure : config::defragFigures) {
        if (!reads(Side::Slot, figure)) {
            m_heldForSlots.emplace(figure);
        }
    }
    requireDefragKnobs(settings.defrag);
    requireDefragKnobs(defaults.defrag);
    m_sizeReach = m_reach;
    for (const auto& [text, request] : m_sizeRequests) {
        m_sizeReach.define(Side::Job, request);
        m_sizeReach.require(Side::Job, request.name);
    }
}

bool AttributeFilter::dependsOnSlot(const AdView& job, const classad::Name& request) const {
    const classad::Expression* expression = job.ad().get(request);
    if (expression == nullptr || expression->literal() != nullptr) {
        return false;
    }
    const UnknownSlot slot;
    classad::Environment environment;
    classad::evaluateAttribute(request, job.ad(), &slot, environment);
    const auto& seenInSlots = m_decisions[Side::Slot];
    return std::ranges::any_of(slot.sought, [&](const classad::Name& name) {
        const bool isGenerated = findLiveSlotAttribute(name) != nullptr ||
                                 std::ranges::any_of(names::amounts, [&](const classad::Name& amount) {
                                     return name == classad::Name("Total" + amount.spelling());
                                 });
        return !isJobUsage(name) && (isGenerated || seenInSlots.contains(name) || m_machineAttributes.contains(name));
    });
}

/// A batch holds these as numbers, so what they refer to is not read again.
bool AttributeFilter::becomesANumber(const classad::Name& name, const AdView& job) const {
    return isSizeRequest(name) ? !dependsOnSlot(job, name) : name == names::requestDisk && job.diskRequest();
}

void AttributeFilter::define(Side side, const classad::Attribute& attribute) {
    if (side == Side::Slot) {
        if (isConsumption(attribute.name)) {
            require(side, attribute.name);
        } else if (isStartdPolicy(attribute.name)) {
            require(side, attribute.expression);
        }
        m_poolReach.define(side, attribute);
    } else if (isRequest(attribute.name)) {
        m_computedRequests.insert(attribute.name);
    }
    m_reach.define(side, attribute);
    m_readings.survey(side, attribute);
}

void AttributeFilter::noteResource(const std::string& resource) {
    m_resourceRequests.emplace("Request" + resource);
}

bool AttributeFilter::isCarved(const classad::Name& request) const {
    return request == names::requestDisk ||
           (m_knowsThePool ? m_resourceRequests.contains(request) : isRequest(request));
}

void AttributeFilter::defineTexts(Side side, const AttributeTexts& texts) {
    for (const auto& [name, text] : texts) {
        if (const auto expression = classad::parse(text).expression) {
            define(side, {classad::Name(name), *expression});
        }
    }
}

bool AttributeFilter::surveysLiteral(std::string_view name) {
    // The default RequestDisk is DiskUsage. Slots have an attribute of that name too, which must not be taken for it.
    constexpr std::array<std::string_view, 3> amounts{"MachineResources", "GPUs", "DiskUsage"};
    const auto isName = [&](std::string_view other) {
        return other.size() == name.size() && equalIgnoringCase(other, name);
    };
    return AdView::tellsKind(name) || std::ranges::any_of(domainAttributes, isName) ||
           std::ranges::any_of(amounts, isName);
}

void AttributeFilter::survey(Side side, const AdView& ad) {
    constexpr std::size_t mostRemembered = 4096;
    auto& lately = m_latelySurveyed[side];
    if (lately.size() > mostRemembered) {
        lately.clear();
    }
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        const auto& [name, expression] = *attribute;
        if (expression.literal() != nullptr || (side == Side::Job && name == names::requestDisk && ad.diskRequest()) ||
            !lately.insert(attribute).second) {
            continue;
        }
        if (side == Side::Job && isSizeRequest(name)) {
            m_sizeRequests.try_emplace(name.spelling() + "=" + expression.text(), *attribute);
        } else {
            define(side, *attribute);
        }
    }
    if (side == Side::Slot) {
        m_knowsThePool = true;
        for (const std::string& resource : ad.furtherResources()) {
            noteResource(resource);
        }
    } else {
        for (const std::string_view name : domainAttributes) {
            m_jobsDomains.insert(lowerCase(ad.expression(name).value_or("")));
        }
    }
}

void AttributeFilter::survey(const MachineClass& machines) {
    defineTexts(Side::Slot, {{"Start", machines.start}, {"Rank", machines.rank}});
    defineTexts(Side::Slot, machines.attributes);
    m_knowsThePool = true;
    for (const auto& [name, text] : machines.attributes) {
        m_machineAttributes.emplace(name);
    }
    for (const auto& [resource, amount] : machines.resources) {
        noteResource(resource);
        m_machineAttributes.emplace(resource);
    }
}

void AttributeFilter::survey(const Batch& batch) {
    defineTexts(Side::Job, {{"Requirements", batch.requirements}, {"Rank", batch.rank}});
    defineTexts(Side::Job, batch.attributes);
    for (const auto& [name, text] : batch.attributes) {
        if (isSizeRequest(classad::Name(name))) {
            require(Side::Job, classad::Name(name));
        }
    }
    for (const std::string_view name : domainAttributes) {
        if (const auto found = batch.attributes.find(std::string(name)); found != batch.attributes.end()) {
            m_jobsDomains.insert(lowerCase(found->second));
        }
    }
}

bool AttributeFilter::reads(Side side, std::string_view name) const {
    return m_reach.contains(side, classad::Name(name)) || m_sizeReach.contains(side, classad::Name(name));
}

bool AttributeFilter::keeps(Side side, const classad::Name& name) const {
    const auto [decision, isNew] = m_decisions[side].try_emplace(name);
    if (isNew) {
        const bool wanted =
            m_reach.contains(side, name) ||
            (m_sizeReach.contains(side, name) && (side == Side::Job || !isJobUsage(name))) ||
            (side == Side::Job ? isCarved(name) : isConsumption(name) || (m_anyJobs && isUsuallyRequired(name)));
        const Names& held = side == Side::Slot ? m_heldForSlots : m_heldForJobs;
        decision->second = wanted && !held.contains(name) && !isSecret(name);
    }
    return decision->second;
}

AttributeTexts AttributeFilter::keptOfSlot(const AdView& slot) const {
    AttributeTexts texts;
    for (const classad::Ad::Entry& attribute : slot.entries()) {
        if (keeps(Side::Slot, attribute->name)) {
            texts.emplace(attribute->name.spelling(), attribute->expression.text());
        }
    }
    hideOwnDomains(slot, texts);
    keepOwnPolicies(slot, texts);
    return texts;
}

void AttributeFilter::keepOwnPolicies(const AdView& slot, AttributeTexts& texts) const {
    for (const auto& [name, configured] : m_configuredPolicies) {
        const classad::Expression* own = slot.ad().get(name);
        if (own == nullptr || keeps(Side::Slot, name)) {
            continue;
        }
        const bool agrees = configured.constant ? SlotSeconds::of(*own).constant == configured.constant
                                                : equalIgnoringCase(own->text(), configured.expression.text());
        if (!agrees) {
            texts.emplace(name.spelling(), own->text());
        }
    }
}

const Reach& AttributeFilter::reachOf(const AdView& job) const {
    constexpr std::size_t mostRemembered = 256;
    std::vector<const classad::Attribute*> expressions;
    std::string key;
    for (const classad::Ad::Entry& attribute : job.entries()) {
        if (attribute->expression.literal() == nullptr && m_sizeReach.contains(Side::Job, attribute->name) &&
            !becomesANumber(attribute->name, job)) {
            expressions.push_back(attribute.get());
            key.append(attribute->name.spelling()).append("=").append(attribute->expression.text()).append("\n");
        }
    }
    if (m_jobReaches.size() > mostRemembered) {
        m_jobReaches.clear();
    }
    const auto [entry, isNew] = m_jobReaches.try_emplace(std::move(key), m_poolReach);
    if (isNew) {
        for (const classad::Attribute* attribute : expressions) {
            entry->second.define(Side::Job, *attribute);
            if (isSizeRequest(attribute->name)) {
                entry->second.require(Side::Job, attribute->name);
            }
        }
    }
    return entry->second;
}

AttributeTexts AttributeFilter::keptOfJob(const AdView& job) const {
    const Reach& reach = reachOf(job);
    AttributeTexts texts;
    for (const classad::Ad::Entry& attribute : job.entries()) {
        const auto& [name, expression] = *attribute;
        if ((!keeps(Side::Job, name) && !isSizeRequest(name)) || becomesANumber(name, job)) {
            continue;
        }
        if (isCarved(name) || reach.contains(Side::Job, name)) {
            // Where expressions only ask whether it is defined, its value must not tell jobs apart.
            const bool anyValueServes = !isCarved(name) && name != names::maxJobRetirementTime &&
                                        !reach.readsValueOf(name) && isDefinedLiteral(expression);
            texts.emplace(name.spelling(), anyValueServes ? "true" : expression.text());
        }
    }
    return texts;
}

/// By default a machine's FileSystemDomain and UidDomain are its own name, which would make it a class of its own.
/// Unless a job comes from that domain, one shared name that no job has gives the same matches.
void AttributeFilter::hideOwnDomains(const AdView& slot, AttributeTexts& texts) const {
    for (const std::string_view name : domainAttributes) {
        const auto found = texts.find(std::string(name));
        if (found != texts.end() && found->second == slot.expression("Machine") &&
            !m_jobsDomains.contains(lowerCase(found->second))) {
            found->second = R"("unshared.invalid")";
        }
    }
}

} // namespace quotalab
