#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace quotalab::classad {

class Ad;
struct List;
struct Node;
struct Record;

/// What an expression evaluates to. Cheap to copy.
class Value {
public:
    enum class Type { Undefined, Error, Boolean, Integer, Real, String, List, Ad };

    /// Undefined.
    Value() = default;
    static Value error() { return Value(Failure{}); }
    static Value boolean(bool value) { return Value(value); }
    static Value integer(std::int64_t value) { return Value(value); }
    static Value real(double value) { return Value(value); }
    static Value string(std::string value);
    /// `written` is the expressions that the items came from, if there were any.
    static Value list(std::vector<Value> items, std::shared_ptr<const std::vector<Node>> written = {});
    static Value record(std::shared_ptr<const Record> record) { return Value(std::move(record)); }

    Type type() const { return static_cast<Type>(m_content.index()); }
    bool isUndefined() const { return type() == Type::Undefined; }
    bool isError() const { return type() == Type::Error; }

    /// An integer, a real, or a boolean as 0 or 1.
    std::optional<double> number() const {
        if (const auto* value = std::get_if<double>(&m_content)) {
            return *value;
        }
        const auto whole = wholeNumber();
        return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
    }

    /// An integer, or a boolean as 0 or 1.
    std::optional<std::int64_t> wholeNumber() const {
        if (const auto* value = std::get_if<bool>(&m_content)) {
            return *value ? 1 : 0;
        }
        return asInteger();
    }

    /// True for `true` and for any number but zero.
    bool isTrue() const { return number().value_or(0) != 0; }

    // Each of these is empty or null unless the value is of just that type.
    std::optional<std::int64_t> asInteger() const {
        const auto* value = std::get_if<std::int64_t>(&m_content);
        return value ? std::optional(*value) : std::nullopt;
    }
    const std::string* asString() const { return shared<std::string>(); }
    const List* asList() const { return shared<List>(); }
    const Record* asRecord() const { return shared<Record>(); }

    /// As a literal that parses back to the same value.
    std::string text() const;

private:
    struct Failure {};

    template <typename T>
    explicit Value(T content) : m_content(std::in_place_type<T>, std::move(content)) {}

    template <typename T>
    const T* shared() const {
        const auto* pointer = std::get_if<std::shared_ptr<const T>>(&m_content);
        return pointer ? pointer->get() : nullptr;
    }

    // In the order of Type.
    std::variant<std::monostate, Failure, bool, std::int64_t, double, std::shared_ptr<const std::string>,
                 std::shared_ptr<const List>, std::shared_ptr<const Record>>
        m_content;
};

struct List {
    std::vector<Value> items;
    std::shared_ptr<const std::vector<Node>> written; ///< HTCondor's string() prints a list unevaluated.
    std::size_t weight = 0;                           ///< The sum of weightOf() its items.
};

/// An ad as a value, with the scope that its expressions are evaluated in.
struct Record : std::enable_shared_from_this<Record> {
    std::shared_ptr<const Ad> ad;         ///< Null for the whole of MY or TARGET.
    std::shared_ptr<const Record> parent; ///< The nested ad around it, if any.
    bool inTarget = false;                ///< Which of the evaluation's two ads it is, or is in.
};

/// Roughly how many steps it takes to go through a value. At least 1.
std::size_t weightOf(const Value& value);

} // namespace quotalab::classad
