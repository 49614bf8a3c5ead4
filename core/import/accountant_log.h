#pragma once

#include "core/base/problem.h"
#include "core/classad/ad.h"

#include <map>

namespace quotalab {

/// The groups' and submitters' records in HTCondor's Accountantnew.log, by name. As when the negotiator starts, a
/// transaction that was never committed does not count.
Outcome<std::map<std::string, classad::Ad>> readAccountantLog(const std::string& path);

} // namespace quotalab
