#pragma once

#include "core/classad/value.h"

#include <array>
#include <string_view>

namespace quotalab::classad {

// clang-format off
enum class Operator : std::uint8_t {
    Or, And, BitOr, BitXor, BitAnd,
    Equal, NotEqual, Is, Isnt, Less, LessOrEqual, Greater, GreaterOrEqual,
    ShiftLeft, ShiftRight, ShiftRightUnsigned,
    Plus, Minus, Times, Divide, Remainder,
    Not, BitNot,
};

struct OperatorSyntax {
    std::string_view symbol;
    int precedence; ///< Between two operands, where higher binds tighter; 0 if it cannot stand there.
};

/// In the order of Operator.
inline constexpr std::array<OperatorSyntax, 23> operatorSyntax{{
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4}, {"&", 5},
    {"==", 6}, {"!=", 6}, {"=?=", 6}, {"=!=", 6}, {"<", 7}, {"<=", 7}, {">", 7}, {">=", 7},
    {"<<", 8}, {">>", 8}, {">>>", 8},
    {"+", 9}, {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
    {"!", 0}, {"~", 0},
}};
// clang-format on

constexpr const OperatorSyntax& syntaxOf(Operator op) {
    return operatorSyntax[static_cast<std::size_t>(op)];
}

/// The value as a condition: a boolean, undefined or an error.
inline Value truthOf(const Value& value) {
    if (const auto number = value.number()) {
        return Value::boolean(*number != 0);
    }
    return value.isUndefined() ? Value() : Value::error();
}

Value applyUnary(Operator op, const Value& operand);

/// Any operator but && and ||, which do not always evaluate their right side.
Value applyBinary(Operator op, const Value& left, const Value& right);

} // namespace quotalab::classad
