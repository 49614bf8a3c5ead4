#include "core/classad/lexer.h"

#include "core/classad/functions/function.h"

#include <algorithm>
#include <charconv>

namespace quotalab::classad {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isWordLetter(char letter) {
    return (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'z') || letter == '_' || isDigit(letter);
}

/// What a word is: a literal, an operator or a name.
void classifyWord(std::string_view word, Token& token) {
    token.kind = Token::Kind::Literal;
    if (equalIgnoringCase(word, "true") || equalIgnoringCase(word, "false")) {
        token.value = Value::boolean(lowerCase(word.front()) == 't');
    } else if (equalIgnoringCase(word, "error")) {
        token.value = Value::error();
    } else if (equalIgnoringCase(word, "is") || equalIgnoringCase(word, "isnt")) {
        token.kind = Token::Kind::Operator;
        token.op = word.size() == 2 ? Operator::Is : Operator::Isnt;
    } else if (!equalIgnoringCase(word, "undefined")) {
        token.kind = Token::Kind::Name;
    }
}

} // namespace

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && std::all_of(text.begin(), text.end(), isWordLetter);
}

bool needsQuotes(std::string_view name) {
    Token token;
    classifyWord(name, token);
    return token.kind != Token::Kind::Name || !isIdentifier(name);
}

Token Lexer::next() {
    skipBlanks();
    Token token{.offset = m_at};
    if (m_at == m_text.size()) {
        return token;
    }
    if (atNumber()) {
        readNumber(token);
    } else if (isWordLetter(peek())) {
        readWord(token);
    } else if (peek() == '"') {
        std::string text = readQuoted();
        for (skipBlanks(); peek() == '"'; skipBlanks()) {
            text += readQuoted();
        }
        token.kind = Token::Kind::Literal;
        token.value = Value::string(std::move(text));
    } else if (peek() == '\'') {
        token.kind = Token::Kind::Name;
        token.value = Value::string(readQuoted());
    } else {
        readSymbol(token);
    }
    token.source = m_text.substr(token.offset, m_at - token.offset);
    m_afterOperand = token.kind == Token::Kind::Literal || token.kind == Token::Kind::Name || token.is(")") ||
                     token.is("]") || token.is("}");
    return token;
}

bool Lexer::atNumber() const {
    const std::size_t sign = peek() == '-' && !m_afterOperand ? 1 : 0;
    return isDigit(peek(sign)) || (peek(sign) == '.' && isDigit(peek(sign + 1)));
}

void Lexer::skipBlanks() {
    while (true) {
        if (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
            ++m_at;
        } else if (peek() == '/' && peek(1) == '/') {
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
        } else if (peek() == '/' && peek(1) == '*') {
            const std::size_t end = m_text.find("*/", m_at + 2);
            if (end == std::string_view::npos) {
                throw SyntaxError{"a comment is not closed", m_at};
            }
            m_at = end + 2;
        } else {
            return;
        }
    }
}

bool Lexer::skipDigits() {
    const std::size_t start = m_at;
    while (isDigit(peek())) {
        ++m_at;
    }
    return m_at > start;
}

void Lexer::readNumber(Token& token) {
    m_at += peek() == '-' ? 1 : 0;
    const bool leadingZero = peek() == '0' && isDigit(peek(1));
    skipDigits();
    const std::size_t wholeEnd = m_at;
    if (peek() == '.') {
        ++m_at;
        if (!skipDigits()) {
            throw SyntaxError{"a decimal point needs a digit after it", token.offset};
        }
    }
    if (lowerCase(peek()) == 'e') {
        m_at += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
        if (!skipDigits()) {
            throw SyntaxError{"an exponent has no digits", token.offset};
        }
    }
    token.kind = Token::Kind::Literal;
    const std::string_view digits = m_text.substr(token.offset, m_at - token.offset);
    if (m_at != wholeEnd) {
        token.value = Value::real(strtod_l(std::string(digits).c_str(), nullptr, plainLocale()));
        return;
    }
    if (leadingZero) {
        throw SyntaxError{"a whole number cannot start with 0", token.offset};
    }
    std::int64_t integer = 0; // One that is too large stays 0, as in HTCondor.
    std::from_chars(digits.data(), digits.data() + digits.size(), integer);
    token.value = Value::integer(integer);
}

void Lexer::readWord(Token& token) {
    while (isWordLetter(peek())) {
        ++m_at;
    }
    classifyWord(m_text.substr(token.offset, m_at - token.offset), token);
}

void Lexer::readSymbol(Token& token) {
    const std::string_view rest = m_text.substr(m_at);
    std::size_t length = 0;
    for (std::size_t index = 0; index < operatorSyntax.size(); ++index) {
        const std::string_view symbol = operatorSyntax[index].symbol;
        if (symbol.front() == rest.front() && symbol.size() > length && rest.starts_with(symbol)) {
            length = symbol.size();
            token.op = static_cast<Operator>(index);
        }
    }
    if (length > 0) {
        token.kind = Token::Kind::Operator;
        m_at += length;
    } else if (std::string_view("()[]{},;.?:=").find(peek()) != std::string_view::npos) {
        token.kind = Token::Kind::Punctuation;
        m_at += rest.starts_with("?:") ? 2 : 1;
    } else {
        const bool printable = peek() > ' ' && peek() <= '~';
        throw SyntaxError{printable ? std::string("'") + peek() + "' has no meaning here"
                                    : "a character that is not plain ASCII stands outside a string",
                          m_at};
    }
}

std::string Lexer::readQuoted() {
    const std::size_t start = m_at;
    const char quote = m_text[m_at++];
    std::string text;
    while (peek() != quote) {
        if (m_at >= m_text.size()) {
            throw SyntaxError{"a quote is not closed", start};
        }
        const char letter = m_text[m_at++];
        text += letter == '\\' && m_at < m_text.size() ? readEscape(quote) : letter;
        if (text.back() == '\0') {
            throw SyntaxError{"a string cannot hold a zero byte", start};
        }
    }
    ++m_at;
    return text;
}

char Lexer::readEscape(char quote) {
    if (m_escapes == Escapes::QuoteOnly) {
        return peek() == quote && m_at + 1 < m_text.size() ? m_text[m_at++] : '\\';
    }
    const auto atOctal = [&] { return peek() >= '0' && peek() <= '7'; };
    if (atOctal()) {
        int code = 0;
        for (int left = peek() <= '3' ? 3 : 2; left > 0 && atOctal(); --left) {
            code = code * 8 + (m_text[m_at++] - '0');
        }
        return static_cast<char>(code);
    }
    const char letter = m_text[m_at++];
    const std::size_t control = std::string_view("abtnvfr").find(letter);
    return control == std::string_view::npos ? letter : static_cast<char>('\a' + control);
}

} // namespace quotalab::classad
