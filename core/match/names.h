#pragma once

#include "core/classad/name.h"

#include <array>

/// These are the attributes that matchmaking reads by name.
namespace quotalab::names {

inline const classad::Name requirements("Requirements");
inline const classad::Name rank("Rank");
inline const classad::Name slotWeight("SlotWeight");
inline const classad::Name concurrencyLimits("ConcurrencyLimits");
inline const classad::Name requestCpus("RequestCpus");
inline const classad::Name requestMemory("RequestMemory");
inline const classad::Name requestDisk("RequestDisk");

inline const classad::Name claimWorklife("CLAIM_WORKLIFE");
inline const classad::Name maxJobRetirementTime("MaxJobRetirementTime");
inline const classad::Name machineMaxVacateTime("MachineMaxVacateTime");

// These are in the order of standardResources.
using PerResource = std::array<classad::Name, 3>;
inline const PerResource amounts{classad::Name("Cpus"), classad::Name("Memory"), classad::Name("Disk")};
inline const PerResource requests{requestCpus, requestMemory, requestDisk};
inline const PerResource consumptions{classad::Name("ConsumptionCpus"), classad::Name("ConsumptionMemory"),
                                      classad::Name("ConsumptionDisk")};

} // namespace quotalab::names
