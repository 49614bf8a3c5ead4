#pragma once

#include "core/base/input_file.h"

namespace quotalab {

/// What a file of ads is for. A mixed file has the first role that any of its ads has.
enum class AdRole { Slots, Queue, History, Submitters, Negotiators, Other };

struct AdSource {
    InputFile input;
    bool isTable = false;
    AdRole role = AdRole::Other; ///< Known once the file has been read.
};

} // namespace quotalab
