#pragma once

#include "core/accountant/ids.h"

namespace quotalab {

using MachineClassId = Id<struct MachineClassKind>;
using BatchId = Id<struct BatchKind>;
using RequestId = Id<struct RequestKind>;
using QueueId = Id<struct QueueKind>;
using ClaimantId = Id<struct ClaimantKind>;
using AutoclusterId = Id<struct AutoclusterKind>;

} // namespace quotalab
