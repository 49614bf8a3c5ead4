#pragma once

#include "core/simulation/ledger/cause.h"

#include <span>
#include <string>

// These word the ledger's causes, for findings, Why?, plots and JSON alike. `resources` is Ledger::resources.
namespace quotalab {

/// For scripts, such as "no-surplus" or "gpus".
std::string codeOf(Cause cause, std::span<const std::string> resources);
/// Makes a code into the few words that fit a legend or a heading.
std::string withoutHyphens(std::string code);
/// A few words for a legend or a list, in lower case.
std::string labelOf(Cause cause, std::span<const std::string> resources);
/// A sentence or two on how it comes about, with the knobs behind it.
std::string explanationOf(Cause cause, std::span<const std::string> resources);

} // namespace quotalab
