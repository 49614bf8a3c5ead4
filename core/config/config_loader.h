#pragma once

#include "core/base/input_file.h"
#include "core/config/config.h"

namespace quotalab {

/// A config loader does the work of loadConfig(), for a caller who has looked into the files already or loads them
/// more than once. It reads no pipe twice, not even an included one.
class ConfigLoader {
public:
    explicit ConfigLoader(InputFiles filesAndFolders) : m_given(std::move(filesAndFolders)) {}

    Outcome<Config> load(const Config& like);

private:
    InputFiles m_given;
    InputFiles m_included;
};

/// Returns a warning if the config has nothing but comments and blank lines.
Problems warnOfEmptyConfig(const Config& config);

} // namespace quotalab
