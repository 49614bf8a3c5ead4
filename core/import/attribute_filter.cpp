#include "core/import/attribute_filter.h"

#include "core/match/names.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr std::string_view heldForSlots =
    "Name Machine Cpus Memory Disk TotalSlotCpus TotalSlotMemory TotalSlotDisk PartitionableSlot DynamicSlot SlotType "
    "ClockMin ClockDay MyCurrentTime CurrentTime CurrentRank RemoteUser RemoteOwner AccountingGroup ConcurrencyLimits "
    "JobStart TotalJobRunTime EnteredCurrentState EnteredCurrentActivity RemoteGroup RemoteNegotiatingGroup "
    "RemoteAutoregroup State Activity Start Rank";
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

/// A batch holds these as numbers, so what they refer to is not read again.
bool becomesANumber(const classad::Name& name, const AdView& job) {
    return name == names::requestCpus || name == names::requestMemory ||
           (name == names::requestDisk && job.diskRequest());
}

bool isDefinedLiteral(const classad::Expression& expression) {
    return expression.literal() != nullptr && !expression.literal()->isUndefined();
}

constexpr std::array<std::string_view, 2> domainAttributes{"FileSystemDomain", "UidDomain"};

} // namespace

AttributeFilter::AttributeFilter(const Settings& settings) {
    for (const std::string_view name : splitAtAny(heldForSlots)) {
        m_heldForSlots.emplace(name);
    }
    for (const std::string_view name : splitAtAny(heldForJobs)) {
        m_heldForJobs.emplace(name);
    }
    // Arch and OpSys are kept even if unread, or generated values would stand in for the true ones.
    for (const char* name : {"Requirements", "Start", "Rank", "SlotWeight", "Arch", "OpSys"}) {
        require(Side::Slot, classad::Name(name));
    }
    for (const char* name : {"Requirements", "ConcurrencyLimits"}) {
        require(Side::Job, classad::Name(name));
    }
    requireKnobs(settings);
    requireKnobs(readSettings({}).settings); // The user may take a knob out again.
}

void AttributeFilter::requireKnobs(const Settings& settings) {
    for (const auto& knob : {std::optional(settings.startd.slotWeight), settings.negotiator.preemptionRequirements,
                             settings.negotiator.slotConstraint, settings.negotiator.poolSizeConstraint}) {
        if (knob) {
            require(Side::Slot, *knob);
            m_readings.survey(Side::Slot, {classad::Name("Requirements"), *knob});
        }
    }
    for (const auto& knob :
         {settings.negotiator.preJobRank, settings.negotiator.postJobRank, settings.negotiator.preemptionRank}) {
        if (knob) {
            m_rankKnobs.push_back(*knob);
        }
    }
}

void AttributeFilter::settle() {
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
}

void AttributeFilter::define(Side side, const classad::Attribute& attribute) {
    if (side == Side::Slot) {
        if (isConsumption(attribute.name)) {
            require(side, attribute.name);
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
        if (attribute->expression.literal() != nullptr || (side == Side::Job && becomesANumber(attribute->name, ad))) {
            continue;
        }
        if (lately.insert(attribute).second) {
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
    for (const auto& [resource, amount] : machines.resources) {
        noteResource(resource);
    }
}

void AttributeFilter::survey(const Batch& batch) {
    defineTexts(Side::Job, {{"Requirements", batch.requirements}, {"Rank", batch.rank}});
    defineTexts(Side::Job, batch.attributes);
    for (const std::string_view name : domainAttributes) {
        if (const auto found = batch.attributes.find(std::string(name)); found != batch.attributes.end()) {
            m_jobsDomains.insert(lowerCase(found->second));
        }
    }
}

bool AttributeFilter::reads(Side side, std::string_view name) const {
    return m_reach.contains(side, classad::Name(name));
}

bool AttributeFilter::keeps(Side side, const classad::Name& name) const {
    const auto [decision, isNew] = m_decisions[side].try_emplace(name);
    if (isNew) {
        const bool wanted =
            m_reach.contains(side, name) ||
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
    return texts;
}

const Reach& AttributeFilter::reachOf(const AdView& job) const {
    constexpr std::size_t mostRemembered = 256;
    std::vector<const classad::Attribute*> expressions;
    std::string key;
    for (const classad::Ad::Entry& attribute : job.entries()) {
        if (attribute->expression.literal() == nullptr && m_reach.contains(Side::Job, attribute->name) &&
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
        }
    }
    return entry->second;
}

AttributeTexts AttributeFilter::keptOfJob(const AdView& job) const {
    const Reach& reach = reachOf(job);
    AttributeTexts texts;
    for (const classad::Ad::Entry& attribute : job.entries()) {
        const auto& [name, expression] = *attribute;
        if (!keeps(Side::Job, name) || becomesANumber(name, job)) {
            continue;
        }
        if (isCarved(name) || reach.contains(Side::Job, name)) {
            // Where expressions only ask whether it is defined, its value must not tell jobs apart.
            const bool anyValueServes = !isCarved(name) && !reach.readsValueOf(name) && isDefinedLiteral(expression);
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
