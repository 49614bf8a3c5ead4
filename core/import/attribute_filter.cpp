#include "core/import/attribute_filter.h"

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

/// What a job asks for, or a slot's policy takes.
bool isAmount(Side side, const classad::Name& name) {
    return startsWithIgnoringCase(name.spelling(), side == Side::Slot ? "Consumption" : "Request");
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
        m_reach.require(Side::Slot, classad::Name(name));
    }
    for (const char* name : {"Requirements", "ConcurrencyLimits"}) {
        m_reach.require(Side::Job, classad::Name(name));
    }
    requireKnobs(settings);
    requireKnobs(readSettings({}).settings); // the user may take a knob out again
}

void AttributeFilter::requireKnobs(const Settings& settings) {
    for (const auto& knob : {std::optional(settings.startd.slotWeight), settings.negotiator.preemptionRequirements,
                             settings.negotiator.slotConstraint, settings.negotiator.poolSizeConstraint}) {
        if (knob) {
            m_reach.require(Side::Slot, *knob);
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
    m_readings.settle(m_reach);
    // These only order the slots, so they are required after the readings have seen what decides a match.
    m_reach.require(Side::Job, classad::Name("Rank"));
    for (const classad::Expression& knob : m_rankKnobs) {
        m_reach.require(Side::Slot, knob);
    }
}

void AttributeFilter::define(Side side, const classad::Attribute& attribute) {
    if (isAmount(side, attribute.name)) {
        // These two become numbers, so what they refer to is not read again.
        const std::string& name = attribute.name.spelling();
        if (equalIgnoringCase(name, "RequestCpus") || equalIgnoringCase(name, "RequestMemory")) {
            return;
        }
        m_reach.require(side, attribute.name);
    }
    m_reach.define(side, attribute);
    m_readings.survey(side, attribute);
}

void AttributeFilter::defineTexts(Side side, const AttributeTexts& texts) {
    for (const auto& [name, text] : texts) {
        if (const auto expression = classad::parse(text).expression) {
            define(side, {classad::Name(name), *expression});
        }
    }
}

bool AttributeFilter::surveysLiteral(std::string_view name) {
    return AdView::tellsKind(name) || std::ranges::any_of(domainAttributes, [&](std::string_view other) {
               return other.size() == name.size() && equalIgnoringCase(other, name);
           });
}

void AttributeFilter::survey(Side side, const AdView& ad) {
    constexpr std::size_t mostRemembered = 4096;
    auto& lately = m_latelySurveyed[side];
    if (lately.size() > mostRemembered) {
        lately.clear();
    }
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        if (attribute->expression.literal() == nullptr && lately.insert(attribute).second) {
            define(side, *attribute);
        }
    }
    if (side == Side::Job) {
        for (const std::string_view name : domainAttributes) {
            m_jobsDomains.insert(lowerCase(ad.expression(name).value_or("")));
        }
    }
}

void AttributeFilter::survey(const MachineClass& machines) {
    defineTexts(Side::Slot, {{"Start", machines.start}, {"Rank", machines.rank}});
    defineTexts(Side::Slot, machines.attributes);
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
    const bool wanted = m_reach.contains(side, name) || isAmount(side, name) ||
                        (m_anyJobs && side == Side::Slot && isUsuallyRequired(name));
    return wanted && !(side == Side::Slot ? m_heldForSlots : m_heldForJobs).contains(name) && !isSecret(name);
}

AttributeTexts AttributeFilter::kept(Side side, const AdView& ad) const {
    auto& decisions = m_decisions[side];
    AttributeTexts texts;
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        const auto [decision, isNew] = decisions.try_emplace(attribute->name);
        if (isNew) {
            decision->second = keeps(side, attribute->name);
        }
        if (decision->second) {
            texts.emplace(attribute->name.spelling(), attribute->expression.text());
        }
    }
    if (side == Side::Slot) {
        hideOwnDomains(ad, texts);
    }
    return texts;
}

/// By default a machine is a domain of its own, which would make it a class of its own. Unless a job comes from that
/// domain, any other that no job has serves as well.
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
