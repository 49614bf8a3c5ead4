#include "core/config/statement.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace quotalab::config {
namespace {

using StatementKind = Statement::Kind;

struct Keyword {
    std::string_view word;
    StatementKind kind;
};

constexpr std::array conditionalKeywords{Keyword{"if", StatementKind::If}, Keyword{"elif", StatementKind::Elif},
                                         Keyword{"else", StatementKind::Else}, Keyword{"endif", StatementKind::Endif}};
constexpr std::array colonKeywords{Keyword{"include", StatementKind::Include}, Keyword{"use", StatementKind::Use},
                                   Keyword{"error", StatementKind::Error}, Keyword{"warning", StatementKind::Warning}};

std::optional<StatementKind> kindOf(std::string_view word, const std::array<Keyword, 4>& keywords) {
    for (const Keyword& keyword : keywords) {
        if (equalIgnoringCase(word, keyword.word)) {
            return keyword.kind;
        }
    }
    return {};
}

std::string_view firstWord(std::string_view line) {
    return {line.begin(), std::ranges::find_if(
                              line, [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); })};
}

/// Fills in the kind and the parts, and returns where in the line the operator is.
std::size_t splitAtOperator(std::string_view line, Statement& statement) {
    const std::size_t nameEnd = std::min({firstWord(line).size(), line.find('='), line.find(':')});
    const std::size_t at = line.find_first_of("=:@", nameEnd);
    statement.isBlock = at != std::string_view::npos && line.substr(at).starts_with("@=");
    if (at == std::string_view::npos || (line[at] == '@' && !statement.isBlock)) {
        statement.value = line;
        return 0;
    }
    const std::string_view name = line.substr(0, nameEnd);
    statement.name = name;
    statement.words = trimmed(line.substr(nameEnd, at - nameEnd));
    const std::string_view value = line.substr(at + (statement.isBlock ? 2 : 1));
    statement.value = value.substr(std::min(value.find_first_not_of(" \t\r\f\v"), value.size()));
    const auto keyword =
        line[at] == ':' ? kindOf(name.substr(name.starts_with('@') ? 1 : 0), colonKeywords) : std::nullopt;
    statement.kind = keyword.value_or(StatementKind::Assignment);
    return at;
}

bool isSectionHeading(std::string_view line) {
    return line.starts_with('[') && line.find_first_of(" \t=:") == std::string_view::npos;
}

} // namespace

StatementReader::StatementReader(std::string_view text)
    : m_text(text), m_position(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0) {}

std::string_view StatementReader::nextPhysicalLine() {
    const std::size_t end = std::min(m_text.find('\n', m_position), m_text.size() - 1) + 1;
    const std::string_view line = m_text.substr(m_position, end - m_position);
    m_position = end;
    ++m_line;
    return trimmed(line);
}

std::optional<std::string> StatementReader::nextLogicalLine(Statement& place) {
    std::string line;
    bool continued = false;
    while (m_position < m_text.size()) {
        const std::size_t start = m_position;
        std::string_view piece = nextPhysicalLine();
        if (!continued && (piece.empty() || piece.starts_with('#'))) {
            continue;
        }
        const auto offset = static_cast<std::size_t>(piece.data() - m_text.data());
        if (!continued) {
            place.firstLine = m_line;
            place.lines.begin = start;
            place.operatorAt = offset;
            m_firstPieceBytes = piece.size() - (piece.ends_with('\\') ? 1 : 0);
        }
        if (!piece.empty()) {
            place.lastLine = m_line;
            place.lines.end = m_position;
            place.contentEnd = offset + piece.size();
        }
        if (piece.starts_with('#')) {
            // HTCondor drops all of such a comment but its last character, which is usually a backslash.
            piece = piece.substr(piece.size() - 1);
            place.strayCommentLine = piece == "\\" ? 0 : m_line;
        }
        continued = piece.ends_with('\\');
        line += piece.substr(0, piece.size() - (continued ? 1 : 0));
        if (!continued) {
            return line;
        }
    }
    return continued ? std::optional(line) : std::nullopt;
}

void StatementReader::readBlock(Statement& statement) {
    const std::string closing = "@" + statement.value;
    std::string body;
    Statement place;
    while (const auto line = nextLogicalLine(place)) {
        if (*line == closing) {
            statement.value = std::move(body);
            statement.lastLine = place.lastLine;
            statement.lines.end = place.lines.end;
            statement.contentEnd = place.contentEnd;
            return;
        }
        body += body.empty() ? *line : "\n" + *line;
    }
    statement.kind = StatementKind::UnclosedBlock;
}

std::optional<Statement> StatementReader::next(bool skipping, bool insideIf) {
    for (;;) {
        Statement statement;
        const auto whole = nextLogicalLine(statement);
        if (!whole) {
            return {};
        }
        std::string_view line = *whole;
        // A leading colon once hid conditionals from older versions.
        const std::size_t colon = line.starts_with(":if ") || (insideIf && line.starts_with(':')) ? 1 : 0;
        line.remove_prefix(colon);
        if (trimmed(line).empty() || isSectionHeading(line)) {
            continue;
        }
        const std::string_view word = firstWord(line);
        if (const auto kind = kindOf(word, conditionalKeywords)) {
            statement.kind = *kind;
            statement.name = word;
            statement.value = trimmed(line.substr(word.size()));
            return statement;
        }
        const std::size_t at = colon + splitAtOperator(line, statement);
        statement.operatorAt += at;
        statement.isContinuedEarly = at >= m_firstPieceBytes;
        if (statement.isBlock && !skipping) {
            readBlock(statement);
        }
        return statement;
    }
}

std::string lineEndOf(std::string_view text) {
    return text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

bool isNameCharacter(char letter) {
    const char lower = lowerCase(letter);
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' || letter == '.' ||
           letter == '/';
}

bool isValidName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, isNameCharacter);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t mostBytes = 80;
    text = trimmed(text);
    std::size_t length = std::min(text.size(), mostBytes);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

} // namespace quotalab::config
