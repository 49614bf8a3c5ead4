#pragma once

#include "core/accountant/ids.h"

namespace quotalab {

using MachineClassId = Id<struct MachineClassKind>;
using BatchId = Id<struct BatchKind>;
using RequestId = Id<struct RequestKind>;
using QueueId = Id<struct QueueKind>;
using ScheddId = Id<struct ScheddKind>;
/// One group of one negotiator. The first negotiator's groups come first, in the order of their GroupIds.
using TurnId = Id<struct TurnKind>;
using ClaimantId = Id<struct ClaimantKind>;
using AutoclusterId = Id<struct AutoclusterKind>;

} // namespace quotalab
