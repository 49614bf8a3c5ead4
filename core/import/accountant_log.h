#pragma once

#include "core/base/input_file.h"
#include "core/classad/ad.h"

#include <map>

namespace quotalab {

/// The groups' and submitters' records in HTCondor's Accountantnew.log, by name. As when the negotiator starts, a
/// transaction that was never committed does not count.
Outcome<std::map<std::string, classad::Ad>> readAccountantLog(const InputFile& file);

} // namespace quotalab
