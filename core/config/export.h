#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"

#include <string>

namespace quotalab {

enum class ExportKind {
    EditedFile, ///< The one imported file, with the edits.
    Override,   ///< One file for config.d that is read after the imported ones, or those behind a dump.
    NewFile,
};

struct Export {
    ExportKind kind = ExportKind::NewFile;
    std::string text;
    std::string fileName; ///< A suggestion.
    /// Against what was imported. For an override, against the settings of the originals.
    std::string diff{};
    /// What to do with it, and which settings belong on other machines.
    std::vector<std::string> notes{};
};

/// No value if the config has errors. The text is read again, on top of any originals, to confirm its meaning.
Outcome<Export> exportConfig(const Config& config);

} // namespace quotalab
