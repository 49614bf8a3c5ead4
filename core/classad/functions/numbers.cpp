#include "core/base/random.h"
#include "core/classad/functions/function.h"

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace quotalab::classad {
namespace {

Value toInteger(const Call& call) {
    const Value value = call[0];
    if (const auto whole = value.wholeNumber()) {
        return Value::integer(*whole);
    }
    const auto number = realOf(value);
    return number ? Value::integer(truncated(*number)) : undefinedOrError(value);
}

Value toReal(const Call& call) {
    const Value value = call[0];
    const auto number = realOf(value);
    return number ? Value::real(*number) : undefinedOrError(value);
}

Value toBoolean(const Call& call) {
    const Value value = call[0];
    if (const std::string* text = value.asString()) {
        const bool isTrue = equalIgnoringCase(*text, "true");
        return isTrue || equalIgnoringCase(*text, "false") ? Value::boolean(isTrue) : Value();
    }
    return truthOf(value);
}

Value rounded(const Value& value, double (*round)(double)) {
    if (value.asInteger()) {
        return value;
    }
    const auto number = realOf(value);
    return number ? Value::integer(truncated(round(*number))) : Value::error();
}

Value ceiling(const Call& call) {
    return rounded(call[0], std::ceil);
}

Value power(const Call& call) {
    const Value base = call[0];
    const Value exponent = call[1];
    if (!realOf(base) || !realOf(exponent)) {
        return Value::error();
    }
    const double result = std::pow(*realOf(base), *realOf(exponent));
    // Adding a half and truncating is HTCondor's rounding, by which pow(-2, 3) is -7.
    const bool whole = base.asInteger() && exponent.asInteger().value_or(-1) >= 0;
    return whole ? Value::integer(truncated(result + 0.5)) : Value::real(result);
}

Value nextMultiple(const Value& value, const Value& step) {
    constexpr double negligible = 1e-8;
    const auto size = realOf(step);
    if (!size) {
        return Value::error();
    }
    if (std::abs(*size) <= negligible) {
        return value;
    }
    if (value.asInteger() && step.asInteger()) {
        const Value padded = applyBinary(Operator::Minus, applyBinary(Operator::Plus, value, step), Value::integer(1));
        return applyBinary(Operator::Times, applyBinary(Operator::Divide, padded, step), step);
    }
    return Value::real(std::ceil(*realOf(value) / *size) * *size);
}

Value quantize(const Call& call) {
    const Value value = call[0];
    const Value steps = call[1];
    const auto number = realOf(value);
    if (!number) {
        return Value::error();
    }
    if (!steps.asList()) {
        return nextMultiple(value, steps);
    }
    const std::vector<Value>& items = steps.asList()->items;
    for (const Value& item : items) {
        const auto size = realOf(item);
        if (!size || *size >= *number) {
            return size ? item : Value::error();
        }
    }
    return items.empty() ? value : nextMultiple(value, items.back());
}

Value randomNumber(const Call& call) {
    const Value bound = call.size() == 0 ? Value::real(1) : call[0];
    Environment& environment = call.evaluator().environment();
    if (!environment.random || bound.type() == Value::Type::Boolean || !(bound.number().value_or(0) > 0)) {
        return Value::error();
    }
    environment.readRandom = true;
    if (const auto whole = bound.asInteger()) {
        return Value::integer(environment.random->below(*whole));
    }
    return Value::real(environment.random->fraction() * *bound.number());
}

constexpr Function numberTable[] = {
    {"int", 1, 1, toInteger},
    {"real", 1, 1, toReal},
    {"bool", 1, 1, toBoolean},
    {"floor", 1, 1, [](const Call& call) { return rounded(call[0], std::floor); }},
    {"ceiling", 1, 1, ceiling},
    {"ceil", 1, 1, ceiling},
    {"round", 1, 1, [](const Call& call) { return rounded(call[0], std::rint); }},
    {"pow", 2, 2, power},
    {"quantize", 2, 2, quantize},
    {"random", 0, 1, randomNumber, Function::Trait::Random},
};

} // namespace

std::optional<double> realOf(const Value& value) {
    const std::string* text = value.asString();
    if (!text) {
        return value.number();
    }
    char* end = nullptr;
    const double number = strtod_l(text->c_str(), &end, plainLocale());
    return end == text->c_str() ? std::nullopt : std::optional(number);
}

std::int64_t truncated(double number) {
    return std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : std::numeric_limits<std::int64_t>::min();
}

std::span<const Function> numberFunctions() {
    return numberTable;
}

} // namespace quotalab::classad
