#pragma once

#include "core/classad/value.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace quotalab::classad {

struct Node;

/// A parsed expression. Immutable, cheap to copy, and safe to share between threads.
class Expression {
public:
    /// The literal `undefined`.
    Expression();
    explicit Expression(Value literal);
    explicit Expression(Node root);

    /// In one spelling, as HTCondor prints it. Two expressions with the same text mean the same.
    std::string text() const;

    /// Null unless the whole expression is one literal.
    const Value* literal() const;

    bool operator==(const Expression& other) const { return m_root == other.m_root || text() == other.text(); }

    const Node& root() const { return *m_root; }
    /// Returns a node below the root as an expression of its own, without copying it.
    Expression part(const Node& node) const;

private:
    std::shared_ptr<const Node> m_root;
};

struct Parsed {
    std::optional<Expression> expression;
    std::string error; ///< Without an expression: the cause and where in the text it is.
};

enum class Escapes {
    Backslash, ///< As in C.
    QuoteOnly, ///< As in `-long` output: a backslash is itself, except before a quote that does not end the text.
};

/// Text of more than 4 MiB, or nested more than 500 deep, is refused.
Parsed parse(std::string_view text, Escapes escapes = Escapes::Backslash);

} // namespace quotalab::classad
