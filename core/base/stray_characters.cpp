#include "core/base/stray_characters.h"

#include <array>

namespace quotalab {

std::string strayCharacterNote(std::string_view text) {
    struct Stray {
        std::string_view bytes;
        const char* note;
    };
    constexpr const char* quote = " It has a curly quote, as word processors write. Type a straight one.";
    constexpr const char* space = " It has a no-break space, as text from a web page does. Type a plain space.";
    constexpr std::array strays{
        Stray{"\u00A0", space},
        Stray{"\u202F", space},
        Stray{"\u201C", quote},
        Stray{"\u201D", quote},
        Stray{"\u2018", quote},
        Stray{"\u2019", quote},
        Stray{"\u200B", " It has an invisible zero-width space. Type it again."},
        Stray{"\uFEFF", " It has an invisible byte-order mark, as where files were joined. Remove that."},
        Stray{"\x1B[", " It has a terminal's colour codes. Save the text without them."},
    };
    for (const Stray& stray : strays) {
        if (text.find(stray.bytes) != std::string_view::npos) {
            return stray.note;
        }
    }
    return {};
}

} // namespace quotalab
