#include "core/fetch/projection.h"

#include "core/classad/references.h"
#include "core/config/expander.h"
#include "core/config/parsed_config.h"

namespace quotalab {
namespace {

constexpr std::string_view readOfSlots =
    "MyType Name Machine CondorVersion State Activity SlotType PartitionableSlot DynamicSlot Draining Cpus Memory Disk "
    "TotalSlotCpus TotalSlotMemory TotalSlotDisk MachineResources GPUs ConsumptionCpus ConsumptionMemory "
    "ConsumptionDisk Requirements Start Rank CurrentRank SlotWeight Arch OpSys DiskQuantum FileSystemDomain UidDomain "
    "HasFileTransfer MaxJobRetirementTime MachineMaxVacateTime CLAIM_WORKLIFE RetirementTimeRemaining RemoteUser "
    "RemoteGroup RemoteScheddName AccountingGroup ConcurrencyLimits GlobalJobId JobId JobStart EnteredCurrentState "
    "DrainReason LastDrainStopTime MyCurrentTime LastHeardFrom ClockMin ClockDay";
constexpr std::string_view readOfJobs =
    "MyType GlobalJobId ClusterId ProcId JobPrio JobStatus JobUniverse Owner User AcctGroup AcctGroupUser "
    "AccountingGroup Requirements Rank RequestCpus RequestMemory RequestDisk ConcurrencyLimits MaxJobRetirementTime "
    "FileSystemDomain UidDomain Managed RoutedToJobId FlockTo RemotePool ServerTime QDate EnteredCurrentStatus "
    "CompletionDate JobStartDate JobCurrentStartDate JobCurrentStartExecutingDate LastMatchTime RemoteWallClockTime "
    "LastRemoteWallClockTime RemoteHost LastRemoteHost PublicClaimId LastPublicClaimId CpusProvisioned NumHolds "
    "TotalSubmitProcs JobMaterializeDate JobMaterializeDigestFile JobMaterializeMaxIdle JobMaterializeLimit "
    "JobMaterializePaused JobMaterializeNextProcId MemoryProvisioned";

Side opposite(Side side) {
    return side == Side::Slot ? Side::Job : Side::Slot;
}

} // namespace

Projection::Projection(const Config& config) {
    for (const auto& [side, names] : {std::pair(Side::Slot, readOfSlots), std::pair(Side::Job, readOfJobs)}) {
        for (const std::string_view name : splitAtAny(names)) {
            add(side, name);
        }
    }
    // An import also keeps what the defaults read, since the user may take a knob out.
    followKnobs({});
    followKnobs(config);
}

void Projection::followKnobs(const Config& config) {
    const auto followFor = [&](const config::Daemon& daemon) {
        const config::ParsedConfig parsed = config::parseConfig(config, daemon);
        config::Expander expander(parsed.macros);
        for (const config::Knob& knob : config::knobs()) {
            if (!knob.isSimulated ||
                (knob.type != config::KnobType::Expression && knob.type != config::KnobType::Seconds)) {
                continue;
            }
            const std::string text = expander.expand(parsed.macros.lookUp(knob.name).text).value.value_or("");
            if (const auto expression = classad::parse(text).expression) {
                follow(Side::Slot, *expression);
                follow(Side::Job, *expression);
            }
        }
    };
    for (const char* subsystem : {"STARTD", "SCHEDD", "DEFRAG"}) {
        followFor({.subsystem = subsystem, .version = config.version});
    }
    followFor(config::daemonOn(config::Machine::CentralManager, config));
    for (const std::string& name : config.negotiators) {
        followFor({.localName = name, .version = config.version});
    }
}

void Projection::add(Side side, std::string_view name) {
    // The tools take a list with commas, which cannot hold a quoted name.
    m_needsAll = m_needsAll || splitAtAny(name).size() != 1;
    m_names[static_cast<std::size_t>(side)].try_emplace(lowerCase(name), name);
}

void Projection::follow(Side side, const classad::Expression& expression) {
    const classad::References read = classad::referencesOf(expression);
    m_needsAll = m_needsAll || read.anyAttribute;
    for (const auto& [scope, name] : read.attributes) {
        if (scope != classad::Scope::Target) {
            add(side, name.spelling());
        }
        if (scope != classad::Scope::My) {
            add(opposite(side), name.spelling());
        }
    }
}

void Projection::see(Side side, const AdView& ad) {
    constexpr std::size_t mostRemembered = 4096;
    if (m_latelySeen.size() > mostRemembered) {
        m_latelySeen.clear();
    }
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        if (attribute->expression.literal() == nullptr && m_latelySeen.insert(attribute).second) {
            follow(side, attribute->expression);
        }
    }
    for (const std::string& resource : side == Side::Slot ? ad.furtherResources() : std::vector<std::string>()) {
        for (const char* prefix : {"", "TotalSlot", "Consumption"}) {
            add(Side::Slot, prefix + resource);
        }
        add(Side::Job, "Request" + resource);
    }
}

std::vector<std::string> Projection::optionsFor(Side side) const {
    // Each GPU has an attribute of its own, and Linux refuses an argument of twice this length.
    constexpr std::size_t longestList = 64 << 10;
    std::string list;
    for (const auto& [lower, spelling] : m_names[static_cast<std::size_t>(side)]) {
        list.append(list.empty() ? "" : ",").append(spelling);
    }
    if (m_needsAll || list.size() > longestList) {
        return {"-long"};
    }
    return {"-long", "-attributes", list};
}

} // namespace quotalab
