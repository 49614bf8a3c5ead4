#include "core/classad/functions/function.h"
#include "core/classad/unparse.h"

#include <algorithm>
#include <cstring>

namespace quotalab::classad {
namespace {

Value concatenate(const Call& call) {
    std::string text;
    for (std::size_t index = 0; index < call.size(); ++index) {
        const Value piece = stringOf(call[index]);
        if (!piece.asString() || !call.evaluator().spend(weightOf(piece))) {
            return undefinedOrError(piece);
        }
        text += *piece.asString();
    }
    return Value::string(std::move(text));
}

/// Undefined items are left out, unless all of them are.
Value joined(const Call& call, const Value& separator, std::span<const Value> items) {
    const Value between = separator.isUndefined() ? Value::string({}) : stringOf(separator);
    if (!between.asString()) {
        return Value::error();
    }
    std::optional<std::string> text;
    for (const Value& item : items) {
        const Value piece = stringOf(item);
        if (piece.isError() || !call.evaluator().spend(weightOf(piece) + weightOf(between))) {
            return Value::error();
        }
        if (piece.asString() && text && !text->empty()) {
            text->append(*between.asString()).append(*piece.asString());
        } else if (piece.asString()) {
            text = *piece.asString();
        }
    }
    return text || (items.empty() && !separator.isUndefined()) ? Value::string(text.value_or("")) : Value();
}

Value join(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (arguments.empty()) {
        return Value::string({});
    }
    if (const List* list = arguments.back().asList(); list && arguments.size() <= 2) {
        return joined(call, arguments.size() == 2 ? arguments[0] : Value::string({}), list->items);
    }
    return joined(call, arguments[0], std::span(arguments).subspan(1));
}

template <std::string (*Convert)(std::string_view)>
Value changeCase(const Call& call) {
    const Value text = stringOf(call[0]);
    return text.asString() ? Value::string(Convert(*text.asString())) : text;
}

Value substring(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (anyUndefined(arguments)) {
        return {};
    }
    const std::string* text = arguments[0].asString();
    if (!text || !arguments[1].asInteger() || !arguments.back().asInteger()) {
        return Value::error();
    }
    const std::int64_t size = std::ssize(*text);
    const std::int64_t offset = static_cast<std::int32_t>(*arguments[1].asInteger());
    const std::int64_t start = std::clamp<std::int64_t>(offset < 0 ? size + offset : offset, 0, size);
    const std::int64_t wanted = arguments.size() == 3 ? static_cast<std::int32_t>(*arguments[2].asInteger()) : size;
    const std::int64_t length = std::max<std::int64_t>(wanted < 0 ? size - start + wanted : wanted, 0);
    return Value::string(text->substr(static_cast<std::size_t>(start), static_cast<std::size_t>(length)));
}

int signOf(int order) {
    return (order > 0 ? 1 : 0) - (order < 0 ? 1 : 0);
}

int exactOrder(const std::string& left, const std::string& right) {
    return signOf(left.compare(right));
}

int foldedOrder(const std::string& left, const std::string& right) {
    return signOf(compareIgnoringCase(left, right));
}

int versionOrder(const std::string& left, const std::string& right) {
    return strverscmp(left.c_str(), right.c_str());
}

using StringOrder = int (*)(const std::string&, const std::string&);

Value orderOf(const Value& left, const Value& right, StringOrder order) {
    if (left.isUndefined() || right.isUndefined()) {
        return {};
    }
    if (left.isError() || right.isError()) {
        return Value::error();
    }
    return Value::integer(order(*stringOf(left).asString(), *stringOf(right).asString()));
}

template <StringOrder Order>
Value compareStrings(const Call& call) {
    const Value left = call[0];
    return orderOf(left, call[1], Order);
}

template <Operator Comparison>
Value compareVersions(const Call& call) {
    return applyBinary(Comparison, compareStrings<versionOrder>(call), Value::integer(0));
}

Value versionInRange(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (anyUndefined(std::span(arguments).subspan(1))) {
        return {};
    }
    const auto fromLowest = orderOf(arguments[0], arguments[1], versionOrder).asInteger();
    const auto fromHighest = orderOf(arguments[0], arguments[2], versionOrder).asInteger();
    return fromLowest && fromHighest ? Value::boolean(*fromLowest >= 0 && *fromHighest <= 0) : Value::error();
}

/// The parts before and after the first @. `WholeIsFirst` says which part a text without one is.
template <bool WholeIsFirst>
Value splitAtSign(const Call& call) {
    const Value value = call[0];
    const std::string* text = value.asString();
    if (!text) {
        return Value::error();
    }
    if (const std::size_t at = text->find('@'); at != std::string::npos) {
        return Value::list({Value::string(text->substr(0, at)), Value::string(text->substr(at + 1))});
    }
    const Value empty = Value::string({});
    return WholeIsFirst ? Value::list({value, empty}) : Value::list({empty, value});
}

/// A run of separators is one break, but each after its first that repeats the last visible one adds an empty item.
/// So "a,,b" has three items, and "a , b , c" has four, as in HTCondor.
Value split(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return Value::error();
    }
    const std::string& text = *arguments[0].asString();
    const std::string_view separators = call.size() == 2 ? std::string_view(*arguments[1].asString()) : ", \t";
    std::vector<Value> items;
    char previous = '\0';
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (end > start) {
            items.push_back(Value::string(text.substr(start, end - start)));
        }
        start = std::min(text.find_first_not_of(separators, end), text.size());
        for (std::size_t at = end; at < start; ++at) {
            const char separator = text[at];
            if (separator == previous && at > end && !items.empty()) {
                items.push_back(Value::string({}));
            }
            previous = trimmed({&separator, 1}).empty() ? previous : separator;
        }
        if (!call.evaluator().spend(1 + start - end)) {
            return Value::error();
        }
    }
    return Value::list(std::move(items));
}

constexpr Function stringTable[] = {
    {"string", 1, 1, concatenate},
    {"strcat", 0, Function::unlimited, concatenate},
    {"join", 0, Function::unlimited, join},
    {"toUpper", 1, 1, changeCase<upperCase>},
    {"toLower", 1, 1, changeCase<lowerCase>},
    {"substr", 2, 3, substring},
    {"strcmp", 2, 2, compareStrings<exactOrder>},
    {"stricmp", 2, 2, compareStrings<foldedOrder>},
    {"versioncmp", 2, 2, compareStrings<versionOrder>},
    {"versionGT", 2, 2, compareVersions<Operator::Greater>},
    {"versionGE", 2, 2, compareVersions<Operator::GreaterOrEqual>},
    {"versionLT", 2, 2, compareVersions<Operator::Less>},
    {"versionLE", 2, 2, compareVersions<Operator::LessOrEqual>},
    {"versionEQ", 2, 2, compareVersions<Operator::Equal>},
    {"version_in_range", 3, 3, versionInRange},
    {"split", 1, 2, split},
    {"splitUserName", 1, 1, splitAtSign<true>},
    {"splitSlotName", 1, 1, splitAtSign<false>},
};

} // namespace

Value stringOf(const Value& value) {
    const bool asItIs = value.asString() || value.isUndefined() || value.isError();
    return asItIs ? value : Value::string(unparse(value, Spelling::Function));
}

std::span<const Function> stringFunctions() {
    return stringTable;
}

} // namespace quotalab::classad
