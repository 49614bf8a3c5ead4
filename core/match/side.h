#pragma once

namespace quotalab {

enum class Side { Slot, Job };

} // namespace quotalab
