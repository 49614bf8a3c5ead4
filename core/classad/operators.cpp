#include "core/classad/operators.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace quotalab::classad {
namespace {

// Integers wrap around, which only unsigned arithmetic promises.
std::uint64_t bitsOf(std::int64_t value) {
    return static_cast<std::uint64_t>(value);
}

Value fromBits(std::uint64_t bits) {
    return Value::integer(static_cast<std::int64_t>(bits));
}

Value identity(const Value& left, const Value& right, bool wanted) {
    if (left.type() != right.type()) {
        return Value::boolean(!wanted);
    }
    switch (left.type()) {
    case Value::Type::List:
    case Value::Type::Ad:
        return Value::error();
    case Value::Type::String:
        return Value::boolean((*left.asString() == *right.asString()) == wanted);
    case Value::Type::Real:
        return Value::boolean((left.number() == right.number()) == wanted);
    default:
        return Value::boolean((left.wholeNumber() == right.wholeNumber()) == wanted);
    }
}

template <typename T>
Value compared(Operator op, T left, T right) {
    switch (op) {
    case Operator::Equal:
        return Value::boolean(left == right);
    case Operator::NotEqual:
        return Value::boolean(left != right);
    case Operator::Less:
        return Value::boolean(left < right);
    case Operator::LessOrEqual:
        return Value::boolean(left <= right);
    case Operator::Greater:
        return Value::boolean(left > right);
    default:
        return Value::boolean(left >= right);
    }
}

Value integerArithmetic(Operator op, std::int64_t left, std::int64_t right) {
    switch (op) {
    case Operator::Plus:
        return fromBits(bitsOf(left) + bitsOf(right));
    case Operator::Minus:
        return fromBits(bitsOf(left) - bitsOf(right));
    case Operator::Times:
        return fromBits(bitsOf(left) * bitsOf(right));
    default:
        break;
    }
    if (right == 0) {
        return Value::error();
    }
    if (right == -1 && left == std::numeric_limits<std::int64_t>::min()) {
        return Value::integer(op == Operator::Divide ? std::numeric_limits<std::int64_t>::max() : 0);
    }
    return Value::integer(op == Operator::Divide ? left / right : left % right);
}

/// HTCondor takes only positive infinity for a failure: -1/0.0 and 0/0.0 are reals.
Value unlessOverflow(double result) {
    return result == HUGE_VAL ? Value::error() : Value::real(result);
}

Value realArithmetic(Operator op, double left, double right) {
    switch (op) {
    case Operator::Plus:
        return unlessOverflow(left + right);
    case Operator::Minus:
        return unlessOverflow(left - right);
    case Operator::Times:
        return unlessOverflow(left * right);
    case Operator::Divide:
        return unlessOverflow(left / right);
    default:
        return Value::error();
    }
}

Value bitwise(Operator op, std::int64_t left, std::int64_t right) {
    constexpr std::int64_t lastBit = 63;
    switch (op) {
    case Operator::BitOr:
        return Value::integer(left | right);
    case Operator::BitXor:
        return Value::integer(left ^ right);
    case Operator::BitAnd:
        return Value::integer(left & right);
    case Operator::ShiftLeft:
        return fromBits(bitsOf(left) << (right & lastBit));
    case Operator::ShiftRight:
        // HTCondor shifts a negative number one place at a time, so there the count does not wrap.
        return Value::integer(left >> (left < 0 ? std::clamp<std::int64_t>(right, 0, lastBit) : right & lastBit));
    default:
        // It clears the sign with a first shift by one, even where the count is 0.
        return left < 0 ? fromBits((bitsOf(left) >> 1U) >> ((bitsOf(right) - 1) & lastBit))
                        : Value::integer(left >> (right & lastBit));
    }
}

} // namespace

Value applyUnary(Operator op, const Value& operand) {
    if (operand.isUndefined()) {
        return {};
    }
    if (op == Operator::Not) {
        return operand.number() ? Value::boolean(!operand.isTrue()) : Value::error();
    }
    if (const auto integer = operand.asInteger()) {
        return op == Operator::Plus ? operand : fromBits(~bitsOf(*integer) + (op == Operator::Minus ? 1 : 0));
    }
    if (operand.type() == Value::Type::Real && op != Operator::BitNot) {
        return op == Operator::Plus ? operand : Value::real(-*operand.number());
    }
    return Value::error();
}

Value applyBinary(Operator op, const Value& left, const Value& right) {
    if (op == Operator::Is || op == Operator::Isnt) {
        return identity(left, right, op == Operator::Is);
    }
    if (left.isError() || right.isError()) {
        return Value::error();
    }
    if (left.isUndefined() || right.isUndefined()) {
        return {};
    }
    const bool comparison = op >= Operator::Equal && op <= Operator::GreaterOrEqual;
    if (!comparison && op < Operator::Plus) {
        return left.asInteger() && right.asInteger() ? bitwise(op, *left.asInteger(), *right.asInteger())
                                                     : Value::error();
    }
    if (const auto first = left.wholeNumber(), second = right.wholeNumber(); first && second) {
        return comparison ? compared(op, *first, *second) : integerArithmetic(op, *first, *second);
    }
    if (const auto first = left.number(), second = right.number(); first && second) {
        return comparison ? compared(op, *first, *second) : realArithmetic(op, *first, *second);
    }
    if (comparison && left.asString() && right.asString()) {
        return compared(op, compareIgnoringCase(*left.asString(), *right.asString()), 0);
    }
    return Value::error();
}

} // namespace quotalab::classad
