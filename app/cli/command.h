#pragma once

#include "core/base/input_file.h"

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>

namespace quotalab::cli {

enum class ExitStatus {
    Success = 0,
    BadInput = 1,
    WrongCall = 2,
    Unmet = 3, ///< The input was sound, and a promise is broken or a --fail-on is met.
};

enum class Format { Table, Json, Csv };

/// Thrown for a call that makes no sense. It is printed with a pointer to --help, and the exit status is 2.
struct WrongCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Call holds what the user typed after the command's name.
struct Call {
    std::vector<std::string> arguments;
    /// They are by long name, with a value for each time that they were given. A switch has one empty value.
    std::map<std::string, std::vector<std::string>> options;
    Format format = Format::Table;
    /// The files that input() has handed out. Copies of the call share them.
    std::shared_ptr<InputFiles> opened = std::make_shared<InputFiles>();

    /// Returns the file of this path. A pipe gives the same bytes however often it is asked for.
    InputFile input(const std::string& path) const { return opened->add(path); }
    InputFiles inputs(const std::vector<std::string>& paths) const;

    bool has(const std::string& option) const { return options.contains(option); }
    /// Returns the last value.
    std::optional<std::string> text(const std::string& option) const;
    std::vector<std::string> texts(const std::string& option) const;
    /// Returns all values, each split at its commas.
    std::vector<std::string> words(const std::string& option) const;
    /// Throws WrongCall if it is given and is not a whole number in this range.
    std::optional<std::int64_t> integer(const std::string& option, std::int64_t least, std::int64_t most) const;
};

struct Option {
    std::string name;
    std::string valueName; ///< Such as "FILE", or "FILE..." if several may follow. Empty for a switch.
    std::string help;
    char letter = '\0'; ///< Its short form, if it has one.
};

inline constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

struct Command {
    std::string name;
    std::string summary;   ///< One line, for the list of commands.
    std::string arguments; ///< As the usage line shows them, such as "FILE... -o SCENARIO".
    std::size_t leastArguments = 0;
    std::size_t mostArguments = 0;
    bool argumentsMayStartWithMinus = false; ///< Such as -7/2. Then -h is its only short option.
    std::vector<Option> options{};
    std::vector<Format> formats{}; ///< What --format takes, the default first. With none there is no such option.
    std::string example;           ///< A whole command line.
    ExitStatus (*run)(const Call& call) = nullptr;
};

std::string nameOf(Format format);

/// Its own, then --format and --help.
std::vector<Option> allOptions(const Command& command);

/// Reads the words after the command's name and runs it, or prints its help. Throws WrongCall.
ExitStatus runCommand(const Command& command, const std::vector<std::string>& words);

} // namespace quotalab::cli
