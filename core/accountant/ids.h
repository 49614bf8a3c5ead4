#pragma once

#include "core/base/id.h"

namespace quotalab {

using SubmitterId = Id<struct SubmitterKind>;
using SlotId = Id<struct SlotIdKind>;

} // namespace quotalab
