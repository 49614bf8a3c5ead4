#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace quotalab::config {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Bytes of a file's text, from `begin` up to `end`.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A line of a config with its continuations, or a whole "@=" block.
struct Statement {
    enum class Kind { Assignment, If, Elif, Else, Endif, Include, Use, Error, Warning, Malformed, UnclosedBlock };

    Kind kind = Kind::Malformed;
    std::string name;  ///< The first word, with its macros unexpanded.
    std::string words; ///< What stands between the first word and the operator.
    std::string value; ///< What follows the operator; a condition; all of a malformed line.

    int firstLine = 0;
    int lastLine = 0;
    Span lines;                    ///< Whole lines, with the last line end.
    std::size_t operatorAt = 0;    ///< In the file's text, if `isContinuedEarly` is false.
    std::size_t contentEnd = 0;    ///< Before the last line's trailing space.
    bool isBlock = false;          ///< It is written with "@=".
    bool isContinuedEarly = false; ///< A backslash breaks the line before its operator.
    int strayCommentLine = 0;      ///< A comment with no backslash that cut a continued line short.
};

/// Cuts a file into statements, and passes over comments and blank lines. It keeps a view of the text.
class StatementReader {
public:
    explicit StatementReader(std::string_view text);

    /// In a branch that is not taken, HTCondor looks only for conditionals, even inside "@=" blocks. So `skipping`
    /// reads a block line by line.
    std::optional<Statement> next(bool skipping, bool insideIf);

private:
    std::string_view nextPhysicalLine();
    std::optional<std::string> nextLogicalLine(Statement& place);
    void readBlock(Statement& statement);

    std::string_view m_text;
    std::size_t m_position = 0;
    int m_line = 0;
    std::size_t m_firstPieceBytes = 0;
};

/// That of the first line.
std::string lineEndOf(std::string_view text);

bool isNameCharacter(char letter);
bool isValidName(std::string_view name);

/// The text in quotation marks for a message: on one line, and cut short if it is long.
std::string excerpt(std::string_view text);

} // namespace quotalab::config
