// Functions on lists that are written in one string, such as "a, b, c".
#include "core/classad/functions/function.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace quotalab::classad {
namespace {

using Pieces = std::vector<std::string_view>;

/// An undefined argument counts as an empty list.
std::string_view textOrEmpty(const Value& value) {
    return value.asString() ? std::string_view(*value.asString()) : std::string_view();
}

/// The items of one argument. The delimiters are the argument at `delimitersAt`, if there is one.
Pieces piecesOf(const std::vector<Value>& arguments, std::size_t index, std::size_t delimitersAt) {
    const std::string* given = delimitersAt < arguments.size() ? arguments[delimitersAt].asString() : nullptr;
    return stringListItems(textOrEmpty(arguments[index]), given ? *given : defaultDelimiters);
}

Value countPieces(const Call& call) {
    const std::vector<Value> arguments = call.all();
    return allStrings(arguments) ? Value::integer(std::ssize(piecesOf(arguments, 0, 1))) : Value::error();
}

using Numbers = std::vector<double>;

double totalOf(const Numbers& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

double meanOf(const Numbers& numbers) {
    return totalOf(numbers) / static_cast<double>(numbers.size());
}

double leastOf(const Numbers& numbers) {
    return std::min<double>(*std::min_element(numbers.begin(), numbers.end()), std::numeric_limits<float>::max());
}

/// HTCondor starts from the least positive float, so the result is never negative.
double greatestOf(const Numbers& numbers) {
    return std::max<double>(*std::max_element(numbers.begin(), numbers.end()), std::numeric_limits<float>::min());
}

/// The result is an integer if every item is written as one, even for an average.
template <double (*Summarise)(const Numbers&), bool EmptyIsZero>
Value summarisePieces(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return Value::error();
    }
    Numbers numbers;
    bool whole = true;
    for (const std::string_view piece : piecesOf(arguments, 0, 1)) {
        const auto number = realOf(Value::string(std::string(piece)));
        if (!number) {
            return Value::error();
        }
        numbers.push_back(*number);
        whole = whole && piece.find_first_not_of("+-0123456789") == std::string_view::npos;
    }
    if (numbers.empty()) {
        return EmptyIsZero ? Value::real(0) : Value();
    }
    return whole ? Value::integer(truncated(Summarise(numbers))) : Value::real(Summarise(numbers));
}

bool holds(const Pieces& pieces, std::string_view wanted, bool ignoreCase) {
    return std::any_of(pieces.begin(), pieces.end(), [&](std::string_view piece) {
        return ignoreCase ? equalIgnoringCase(piece, wanted) : piece == wanted;
    });
}

/// Whether the first argument, as one item or as a list, is in the second.
template <bool FirstIsList, bool IgnoreCase>
Value isContained(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (std::any_of(arguments.begin(), arguments.end(),
                    [](const Value& value) { return !value.asString() && !value.isUndefined(); })) {
        return Value::error();
    }
    if (arguments[0].isUndefined() && arguments[1].isUndefined()) {
        return {};
    }
    const Pieces wanted = FirstIsList ? piecesOf(arguments, 0, 2) : Pieces{textOrEmpty(arguments[0])};
    if (wanted.empty()) {
        return Value::boolean(textOrEmpty(arguments[0]).empty());
    }
    const Pieces pieces = piecesOf(arguments, 1, 2);
    return Value::boolean(std::all_of(wanted.begin(), wanted.end(), [&](std::string_view one) {
        return call.evaluator().spend(pieces.size() / 8) && holds(pieces, one, IgnoreCase);
    }));
}

Value intersect(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return refusalOf(arguments);
    }
    const Pieces left = piecesOf(arguments, 0, 2);
    Pieces right = piecesOf(arguments, 1, 2);
    std::sort(right.begin(), right.end());
    return Value::boolean(std::any_of(left.begin(), left.end(), [&](std::string_view one) {
        return std::binary_search(right.begin(), right.end(), one);
    }));
}

constexpr Function stringListTable[] = {
    {"stringListSize", 1, 2, countPieces},
    {"stringListSum", 1, 2, summarisePieces<totalOf, true>},
    {"stringListAvg", 1, 2, summarisePieces<meanOf, true>},
    {"stringListMin", 1, 2, summarisePieces<leastOf, false>},
    {"stringListMax", 1, 2, summarisePieces<greatestOf, false>},
    {"stringListMember", 2, 3, isContained<false, false>},
    {"stringListIMember", 2, 3, isContained<false, true>},
    {"stringListSubsetMatch", 2, 3, isContained<true, false>},
    {"stringListISubsetMatch", 2, 3, isContained<true, true>},
    {"stringListsIntersect", 2, 3, intersect},
};

} // namespace

std::vector<std::string_view> stringListItems(std::string_view list, std::string_view delimiters) {
    Pieces pieces = splitAtAny(list, delimiters);
    std::transform(pieces.begin(), pieces.end(), pieces.begin(), trimmed);
    std::erase(pieces, std::string_view());
    return pieces;
}

std::span<const Function> stringListFunctions() {
    return stringListTable;
}

} // namespace quotalab::classad
