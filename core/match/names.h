#pragma once

#include "core/classad/name.h"

/// Attributes that matchmaking reads by name.
namespace quotalab::names {

inline const classad::Name requirements("Requirements");
inline const classad::Name rank("Rank");
inline const classad::Name slotWeight("SlotWeight");
inline const classad::Name concurrencyLimits("ConcurrencyLimits");
inline const classad::Name requestCpus("RequestCpus");
inline const classad::Name requestMemory("RequestMemory");
inline const classad::Name requestDisk("RequestDisk");
inline const classad::Name consumptionCpus("ConsumptionCpus");
inline const classad::Name consumptionMemory("ConsumptionMemory");
inline const classad::Name consumptionDisk("ConsumptionDisk");

} // namespace quotalab::names
