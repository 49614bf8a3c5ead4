#pragma once

#include <string>

namespace quotalab {

/// Quoted where it must be, and marked so that a spreadsheet takes it for text and never for a formula.
std::string csvField(std::string text);

} // namespace quotalab
