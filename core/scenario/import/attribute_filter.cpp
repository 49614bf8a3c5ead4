#include "core/scenario/import/attribute_filter.h"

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
    for (const char* name : {"Requirements", "Rank", "ConcurrencyLimits"}) {
        m_reach.require(Side::Job, classad::Name(name));
    }
    requireKnobs(settings);
    requireKnobs(readSettings({}).settings); // the user may take a knob out again
}

void AttributeFilter::requireKnobs(const Settings& settings) {
    m_reach.require(Side::Slot, settings.slotWeight);
    for (const auto& knob : {settings.preJobRank, settings.postJobRank, settings.preemptionRequirements,
                             settings.preemptionRank, settings.slotConstraint, settings.poolSizeConstraint}) {
        if (knob) {
            m_reach.require(Side::Slot, *knob);
        }
    }
}

void AttributeFilter::define(Side side, const classad::Attribute& attribute) {
    const std::string& name = attribute.name.spelling();
    if (startsWithIgnoringCase(name, side == Side::Slot ? "Consumption" : "Request")) {
        // These two become numbers, so what they refer to is not read again.
        if (equalIgnoringCase(name, "RequestCpus") || equalIgnoringCase(name, "RequestMemory")) {
            return;
        }
        if (!m_reach.contains(side, attribute.name)) {
            m_reach.require(side, attribute.name);
        }
    }
    m_reach.define(side, attribute);
}

void AttributeFilter::defineTexts(Side side, const AttributeTexts& texts) {
    for (const auto& [name, text] : texts) {
        if (const auto expression = classad::parse(text).expression) {
            define(side, {classad::Name(name), *expression});
        }
    }
}

void AttributeFilter::survey(Side side, const AdView& ad) {
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        define(side, *attribute);
    }
}

void AttributeFilter::survey(const MachineClass& machines) {
    defineTexts(Side::Slot, {{"Start", machines.start}, {"Rank", machines.rank}});
    defineTexts(Side::Slot, machines.attributes);
}

void AttributeFilter::survey(const Batch& batch) {
    defineTexts(Side::Job, {{"Requirements", batch.requirements}, {"Rank", batch.rank}});
    defineTexts(Side::Job, batch.attributes);
}

bool AttributeFilter::reads(Side side, std::string_view name) const {
    return m_reach.contains(side, classad::Name(name));
}

AttributeTexts AttributeFilter::kept(Side side, const AdView& ad) const {
    const Names& held = side == Side::Slot ? m_heldForSlots : m_heldForJobs;
    AttributeTexts texts;
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        const classad::Name& name = attribute->name;
        const bool wanted =
            m_reach.contains(side, name) || (m_anyJobs && side == Side::Slot && isUsuallyRequired(name));
        if (wanted && !held.contains(name) && !isSecret(name)) {
            texts.emplace(name.spelling(), attribute->expression.text());
        }
    }
    return texts;
}

} // namespace quotalab
