#pragma once

#include "core/classad/ad.h"
#include "core/scenario/scenario.h"

// These make one fresh ad of each kind, as a run's first cycle would see it, without compiling the scenario.
namespace quotalab {

classad::Ad sampleSlot(const MachineClass& machines);
classad::Ad sampleJob(const Batch& batch, const std::string& uidDomain);
classad::Ad sampleSubmitter(const Batch& batch, const std::string& accountingDomain);

/// Evaluates at a fixed time and with a fixed seed, so that the answer does not depend on the run.
classad::Value sampleValue(const classad::Expression& expression, const classad::Ad& my, const classad::Ad* target);

} // namespace quotalab
