#include "core/classad/functions/function.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

Value sizeOf(const Call& call) {
    const Value value = call[0];
    if (const std::string* text = value.asString()) {
        return Value::integer(std::ssize(*text));
    }
    if (const List* list = value.asList()) {
        return Value::integer(std::ssize(list->items));
    }
    const Record* record = value.asRecord();
    return record && record->ad ? Value::integer(std::ssize(record->ad->entries())) : undefinedOrError(value);
}

template <Operator Comparison>
Value isMember(const Call& call) {
    const Value wanted = call[0];
    const Value list = call[1];
    if (list.isUndefined() || (Comparison == Operator::Equal && wanted.isUndefined())) {
        return {};
    }
    if (!list.asList() || wanted.asList() || wanted.asRecord() || (Comparison == Operator::Equal && wanted.isError())) {
        return Value::error();
    }
    const std::vector<Value>& items = list.asList()->items;
    return Value::boolean(std::any_of(
        items.begin(), items.end(), [&](const Value& item) { return applyBinary(Comparison, item, wanted).isTrue(); }));
}

enum class Summary { Sum, Average, Least, Greatest };

Value combined(Summary summary, const Value& soFar, const Value& item) {
    if (summary == Summary::Sum || summary == Summary::Average) {
        return applyBinary(Operator::Plus, soFar, item);
    }
    const Operator beats = summary == Summary::Least ? Operator::Less : Operator::Greater;
    const Value& best = applyBinary(beats, item, soFar).isTrue() ? item : soFar;
    return soFar.wholeNumber() && item.wholeNumber() ? Value::integer(*best.wholeNumber())
                                                     : Value::real(*best.number());
}

/// Undefined items are left out.
template <Summary Kind>
Value summarise(const Call& call) {
    const Value list = call[0];
    if (!list.asList()) {
        return undefinedOrError(list);
    }
    Value result;
    double count = 0;
    for (const Value& item : list.asList()->items) {
        if (item.number()) {
            result = ++count == 1 ? item : combined(Kind, result, item);
        } else if (!item.isUndefined()) {
            return Value::error();
        }
    }
    if (count == 0) {
        return Kind == Summary::Sum || Kind == Summary::Average ? Value::integer(0) : Value();
    }
    return Kind == Summary::Average ? applyBinary(Operator::Divide, result, Value::real(count)) : result;
}

std::optional<Operator> comparisonNamed(std::string_view name) {
    if (name == "is" || name == "isnt") {
        return name == "is" ? Operator::Is : Operator::Isnt;
    }
    for (const Operator op : {Operator::Less, Operator::LessOrEqual, Operator::Equal, Operator::NotEqual,
                              Operator::Greater, Operator::GreaterOrEqual}) {
        if (syntaxOf(op).symbol == name) {
            return op;
        }
    }
    return std::nullopt;
}

/// `Decisive` is the outcome for one item that settles it: true for any, false for all.
template <bool Decisive>
Value compareEach(const Call& call) {
    const Value name = call[0];
    const auto comparison = name.asString() ? comparisonNamed(*name.asString()) : std::nullopt;
    if (!comparison) {
        return undefinedOrError(name);
    }
    const Value list = call[1];
    if (!list.asList()) {
        return undefinedOrError(list);
    }
    const Value other = call[2];
    for (const Value& item : list.asList()->items) {
        Value outcome = applyBinary(*comparison, item, other);
        if (outcome.isUndefined()) {
            return Value::boolean(false);
        }
        if (outcome.isError() || outcome.isTrue() == Decisive) {
            return outcome;
        }
    }
    return Value::boolean(!Decisive);
}

constexpr Function listTable[] = {
    {"size", 1, 1, sizeOf},
    {"member", 2, 2, isMember<Operator::Equal>},
    {"identicalMember", 2, 2, isMember<Operator::Is>},
    {"sum", 1, 1, summarise<Summary::Sum>},
    {"avg", 1, 1, summarise<Summary::Average>},
    {"min", 1, 1, summarise<Summary::Least>},
    {"max", 1, 1, summarise<Summary::Greatest>},
    {"anyCompare", 3, 3, compareEach<true>},
    {"allCompare", 3, 3, compareEach<false>},
};

} // namespace

std::span<const Function> listFunctions() {
    return listTable;
}

} // namespace quotalab::classad
