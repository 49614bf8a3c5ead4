#include "core/classad/readers/syntax.h"

#include <algorithm>
#include <array>

namespace quotalab::classad {
namespace {

/// Enough of a line to tell whether it is noise.
constexpr std::size_t telltaleBytes = 256;

} // namespace

bool isNoise(std::string_view line) {
    if (line.starts_with("--") || line.starts_with("***") || line.starts_with('#') || line.starts_with("//") ||
        line.starts_with("```")) {
        return true;
    }
    line = line.substr(0, telltaleBytes);
    const std::string_view lead = line.substr(0, line.find_first_of("=\""));
    constexpr std::array signs{"$ ", "condor_status ", "condor_q ", "condor_history ", "condor_userprio "};
    const bool barePrompt = lead == line && (trimmed(lead).ends_with('$') || trimmed(lead).ends_with('#'));
    return barePrompt ||
           std::ranges::any_of(signs, [&](const char* sign) { return lead.find(sign) != std::string_view::npos; });
}

bool skipNoise(std::string_view& text, AdBuilder& ads) {
    while (true) {
        ads.pass(text, std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        const std::string_view start = firstLineOf(text.substr(0, telltaleBytes));
        if (start.size() == text.size()) {
            return false;
        }
        if (!isNoise(start)) {
            return true;
        }
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) {
            return false;
        }
        ads.pass(text, end);
    }
}

} // namespace quotalab::classad
