#pragma once

#include "core/classad/name.h"
#include "core/classad/operators.h"

namespace quotalab::classad {

struct Function;
class Pattern;

/// Names that mean something of their own where the ad does not define them.
enum class Keyword : std::uint8_t { None, My, Target, Parent, Root, CurrentTime };

Keyword keywordOf(const Name& name);

struct Callee {
    Name name;
    const Function* function = nullptr;       ///< Null if there is none of that name and number of arguments.
    std::shared_ptr<const Pattern> pattern{}; ///< Its regular expression, where that is a literal.
};

/// A part of a parsed expression. The parser bounds a tree's height, so it is safe to recurse over one.
struct Node {
    using Items = std::shared_ptr<const std::vector<Node>>;

    enum class Kind : std::uint8_t {
        Literal,       ///< A Value.
        Attribute,     ///< A Name.
        RootAttribute, ///< `.name`
        Select,        ///< `child.name`
        Subscript,     ///< `child[child]`
        Parentheses,
        Unary,
        Chain,         ///< Operands of one precedence, flat so that a long one is not deep.
        Conditional,   ///< `child ? child : child`
        Fallback,      ///< `child ?: child`, which binds tighter than any operator.
        LooseFallback, ///< `child ? : child`, which binds as a conditional does.
        Call,          ///< A Callee, with the arguments as children.
        List,          ///< Items, not all of them literals.
        Record,        ///< An Ad.
    };

    Kind kind = Kind::Literal;
    Operator unary = Operator::Plus;
    Operator joiner = Operator::Plus; ///< In a chain, the operator before this operand.
    Keyword keyword = Keyword::None;  ///< Of the name.
    int height = 1;
    std::variant<Value, Name, Callee, Items, std::shared_ptr<const Ad>> content{};
    std::vector<Node> children{};

    const Value* literal() const { return kind == Kind::Literal ? std::get_if<Value>(&content) : nullptr; }
    const Name& name() const { return std::get<Name>(content); }
    const Callee& callee() const { return std::get<Callee>(content); }
    const Items& items() const { return std::get<Items>(content); }
    const std::shared_ptr<const Ad>& ad() const { return std::get<std::shared_ptr<const Ad>>(content); }
    bool isReference() const { return kind == Kind::Attribute || kind == Kind::RootAttribute || kind == Kind::Select; }
};

} // namespace quotalab::classad
