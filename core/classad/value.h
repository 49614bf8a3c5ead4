#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace quotalab::classad {

/// What an expression evaluates to. Cheap to copy.
class Value {
public:
    enum class Type { Undefined, Error, Boolean, Integer, Real, String, List, Ad };

    /// Undefined.
    Value();
    static Value error();
    static Value boolean(bool value);
    static Value integer(std::int64_t value);
    static Value real(double value);
    static Value string(std::string value);

    Type type() const;

    /// An integer, a real, or a boolean as 0 or 1.
    std::optional<double> number() const;
    /// True for `true` and for any number but zero.
    bool isTrue() const;
    /// Null unless it is a string.
    const std::string* asString() const;

    /// As a literal that parses back to the same value.
    std::string text() const;
};

} // namespace quotalab::classad
