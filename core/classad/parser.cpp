#include "core/classad/ad.h"
#include "core/classad/functions/function.h"
#include "core/classad/lexer.h"
#include "core/classad/node.h"

#include <algorithm>
#include <utility>

namespace quotalab::classad {
namespace {

constexpr std::size_t maxTextBytes = 4 << 20;
constexpr int maxNesting = 500;
constexpr int maxHeight = 2 * maxNesting;

class Parser {
public:
    Parser(std::string_view text, Escapes escapes) : m_lexer(text, escapes), m_token(m_lexer.next()) {}

    Node whole() {
        Node root = expression();
        if (m_token.kind != Token::Kind::End) {
            expected("an operator or the end");
        }
        return root;
    }

private:
    using Kind = Node::Kind;

    /// Counts one level of the parser's own recursion for as long as it lives.
    class Level {
    public:
        explicit Level(Parser& parser) : m_parser(parser) { parser.refuseIfDeep(++parser.m_nesting > maxNesting); }
        ~Level() { --m_parser.m_nesting; }

    private:
        Parser& m_parser;
    };

    void refuseIfDeep(bool deep) const {
        if (deep) {
            throw SyntaxError{"it is nested more than " + std::to_string(maxNesting) + " deep", m_token.offset};
        }
    }

    [[noreturn]] void expected(std::string_view what) const {
        constexpr std::size_t shown = 30;
        const std::string found =
            m_token.kind == Token::Kind::End ? "the end" : "'" + std::string(m_token.source.substr(0, shown)) + "'";
        throw SyntaxError{"expected " + std::string(what) + " but found " + found, m_token.offset};
    }

    void advance() { m_token = m_lexer.next(); }

    bool accept(std::string_view punctuation) {
        const bool found = m_token.is(punctuation);
        if (found) {
            advance();
        }
        return found;
    }

    void require(std::string_view punctuation) {
        if (!accept(punctuation)) {
            expected("'" + std::string(punctuation) + "'");
        }
    }

    void raiseAbove(Node& parent, const Node& child) const {
        parent.height = std::max(parent.height, child.height + 1);
        refuseIfDeep(parent.height > maxHeight);
    }

    void adopt(Node& parent, Node&& child) const {
        raiseAbove(parent, child);
        parent.children.push_back(std::move(child));
    }

    /// Replaces the node with a new one that has it as first child.
    void wrap(Node& node, Kind kind) const {
        Node parent{.kind = kind};
        adopt(parent, std::move(node));
        node = std::move(parent);
    }

    Name name() {
        if (m_token.kind != Token::Kind::Name) {
            expected("a name");
        }
        Name result(m_token.name());
        advance();
        return result;
    }

    void readNameInto(Node& node) {
        node.content = name();
        node.keyword = keywordOf(node.name());
    }

    Node expression() {
        const Level level(*this);
        Node node = binary(1);
        if (accept("?")) {
            const bool fallback = accept(":");
            wrap(node, fallback ? Kind::LooseFallback : Kind::Conditional);
            if (!fallback) {
                adopt(node, expression());
                require(":");
            }
            adopt(node, expression());
        }
        return node;
    }

    int precedence() const { return m_token.kind == Token::Kind::Operator ? syntaxOf(m_token.op).precedence : 0; }

    Node binary(int lowest) {
        Node node = unary();
        for (int current = precedence(); current >= lowest; current = precedence()) {
            const Level level(*this);
            wrap(node, Kind::Chain);
            while (precedence() == current) {
                const Operator op = m_token.op;
                advance();
                adopt(node, binary(current + 1));
                node.children.back().joiner = op;
            }
        }
        return node;
    }

    Node unary() {
        const Operator op = m_token.op;
        if (m_token.kind != Token::Kind::Operator ||
            (precedence() != 0 && op != Operator::Plus && op != Operator::Minus)) {
            return postfix();
        }
        const Level level(*this);
        advance();
        Node node = unary();
        wrap(node, Kind::Unary);
        node.unary = op;
        return node;
    }

    Node postfix() {
        Node node = primary();
        while (true) {
            if (accept(".")) {
                wrap(node, Kind::Select);
                readNameInto(node);
            } else if (accept("[")) {
                wrap(node, Kind::Subscript);
                adopt(node, expression());
                require("]");
            } else if (accept("?:")) {
                const Level level(*this);
                wrap(node, Kind::Fallback);
                adopt(node, postfix());
            } else {
                return node;
            }
        }
    }

    Node primary() {
        Node node;
        if (m_token.kind == Token::Kind::Literal) {
            node.content = std::move(m_token.value);
            advance();
        } else if (m_token.kind == Token::Kind::Name) {
            node.kind = Kind::Attribute;
            readNameInto(node);
            if (accept("(")) {
                readCall(node);
            }
        } else if (accept("(")) {
            node.kind = Kind::Parentheses;
            adopt(node, expression());
            require(")");
        } else if (accept("{")) {
            readList(node);
        } else if (accept("[")) {
            readRecord(node);
        } else if (accept(".")) {
            node.kind = Kind::RootAttribute;
            readNameInto(node);
        } else {
            expected("a value");
        }
        return node;
    }

    void readChildren(Node& node, std::string_view closer) {
        if (accept(closer)) {
            return;
        }
        do {
            adopt(node, expression());
        } while (accept(","));
        require(closer);
    }

    void readCall(Node& node) {
        readChildren(node, ")");
        node.kind = Kind::Call;
        node.content = resolveCall(node.name(), node.children);
    }

    void readList(Node& node) {
        readChildren(node, "}");
        std::vector<Node> items = std::exchange(node.children, {});
        if (!std::all_of(items.begin(), items.end(), [](const Node& item) { return item.literal(); })) {
            node.kind = Kind::List;
            node.content = std::make_shared<const std::vector<Node>>(std::move(items));
            return;
        }
        std::vector<Value> values;
        values.reserve(items.size());
        for (const Node& item : items) {
            values.push_back(*item.literal());
        }
        node.content = Value::list(std::move(values));
    }

    void readRecord(Node& node) {
        std::vector<Ad::Entry> attributes;
        while (!accept("]")) {
            Name key = name();
            require("=");
            Expression value(expression());
            raiseAbove(node, value.root());
            attributes.push_back(std::make_shared<const Attribute>(Attribute{std::move(key), std::move(value)}));
            if (!m_token.is(";") && !m_token.is("]")) {
                expected("';' or ']'");
            }
            while (accept(";")) {
            }
        }
        node.kind = Kind::Record;
        node.content = std::make_shared<const Ad>(std::move(attributes));
    }

    Lexer m_lexer;
    Token m_token;
    int m_nesting = 0;
};

} // namespace

Parsed parse(std::string_view text, Escapes escapes) {
    if (text.size() > maxTextBytes) {
        return {std::nullopt, "it is longer than 4 MiB"};
    }
    try {
        return {Expression(Parser(text, escapes).whole()), {}};
    } catch (const SyntaxError& error) {
        return {std::nullopt, error.cause + " at character " + std::to_string(error.offset + 1)};
    }
}

} // namespace quotalab::classad
