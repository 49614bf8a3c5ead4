#pragma once

#include <string>
#include <string_view>

namespace quotalab {

/// For text that could not be read: returns a sentence, with a space before it, about a character that is hard to see
/// and comes from pasting, such as a no-break space. It is empty if the text has none.
std::string strayCharacterNote(std::string_view text);

} // namespace quotalab
