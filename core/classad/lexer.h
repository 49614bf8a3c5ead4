#pragma once

#include "core/classad/expression.h"
#include "core/classad/operators.h"

namespace quotalab::classad {

/// Thrown by the lexer and the parser, and caught by parse().
struct SyntaxError {
    std::string cause;
    std::size_t offset;
};

struct Token {
    enum class Kind { End, Literal, Name, Operator, Punctuation };

    Kind kind = Kind::End;
    std::size_t offset = 0;
    std::string_view source{};
    Value value{}; ///< Of a literal, or the string of a quoted name.
    Operator op = Operator::Plus;

    bool is(std::string_view punctuation) const { return kind == Kind::Punctuation && source == punctuation; }
    std::string_view name() const { return value.asString() ? *value.asString() : source; }
};

/// Whether the text is letters, digits and underscores that do not start with a digit.
bool isIdentifier(std::string_view text);

/// Whether a name must be quoted to be read as one.
bool needsQuotes(std::string_view name);

class Lexer {
public:
    Lexer(std::string_view text, Escapes escapes) : m_text(text), m_escapes(escapes) {}

    Token next();

private:
    char peek(std::size_t ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0'; }
    bool atNumber() const;
    void skipBlanks();
    bool skipDigits();
    void readNumber(Token& token);
    void readWord(Token& token);
    void readSymbol(Token& token);
    std::string readQuoted();
    char readEscape(char quote);

    std::string_view m_text;
    Escapes m_escapes;
    std::size_t m_at = 0;
    bool m_afterOperand = false; ///< There, a minus sign is not part of a number.
};

} // namespace quotalab::classad
