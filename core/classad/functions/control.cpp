// Functions that test a type, or decide what is evaluated and where.
#include "core/classad/functions/function.h"
#include "core/classad/unparse.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

template <Value::Type Wanted>
Value hasType(const Call& call) {
    return Value::boolean(call[0].type() == Wanted);
}

Value ifThenElse(const Call& call) {
    const Value condition = truthOf(call[0]);
    return condition.number() ? call[condition.isTrue() ? 1 : 2] : condition;
}

Value evalText(const Call& call) {
    const Value text = stringOf(call[0]);
    if (!text.asString() || !call.evaluator().spend(text.asString()->size())) {
        return Value::error();
    }
    const Parsed parsed = parse(*text.asString());
    return parsed.expression ? call.evaluator().evaluate(parsed.expression->root(), call.place()) : Value::error();
}

Value unparseAttribute(const Call& call) {
    const Node& argument = call.node().children[0];
    if (!argument.isReference()) {
        return Value::error();
    }
    // HTCondor looks only in the expression's own ad, and only for a bare name.
    Place place = call.place();
    place.seesOtherAd = false;
    const Binding binding =
        argument.kind == Node::Kind::Attribute ? call.evaluator().definitionOf(argument, place) : Binding();
    std::string text;
    if (const auto* expression = std::get_if<const Expression*>(&binding)) {
        text = unparse((*expression)->root(), Spelling::Function);
    } else if (const auto* value = std::get_if<Value>(&binding)) {
        text = unparse(*value, Spelling::Function);
    }
    call.evaluator().spend(text.size());
    return Value::string(std::move(text));
}

/// The first argument's value in each of the ads. If it names an attribute, that attribute's expression is meant.
std::vector<Value> valuesInEach(const Call& call, const List& ads) {
    Evaluator& evaluator = call.evaluator();
    const Node* node = &call.node().children[0];
    const Binding binding = node->isReference() ? evaluator.definitionOf(*node, call.place()) : Binding();
    if (const auto* expression = std::get_if<const Expression*>(&binding)) {
        node = &(*expression)->root();
    }
    const auto* constant = std::get_if<Value>(&binding);
    std::vector<Value> values;
    for (const Value& item : ads.items) {
        if (const Record* record = item.asRecord()) {
            Place place = Place::inside(*record);
            place.seesOtherAd = true;
            values.push_back(constant ? *constant : evaluator.evaluate(*node, place));
            evaluator.spend(weightOf(values.back()));
        } else {
            values.push_back(undefinedOrError(item));
        }
    }
    return values;
}

Value evalInEachContext(const Call& call) {
    const Value ads = call[1];
    return ads.asList() ? Value::list(valuesInEach(call, *ads.asList())) : undefinedOrError(ads);
}

Value countMatches(const Call& call) {
    const Value ads = call[1];
    if (!ads.asList()) {
        return ads.isUndefined() ? Value::integer(0) : Value::error();
    }
    const std::vector<Value> values = valuesInEach(call, *ads.asList());
    return Value::integer(std::count_if(values.begin(), values.end(), [](const Value& one) { return one.isTrue(); }));
}

/// The last argument is the answer where the user is not known, and no user is known here.
template <std::size_t DefaultAt>
Value unknownUser(const Call& call) {
    return call.size() > DefaultAt ? call[DefaultAt] : Value();
}

constexpr Function controlTable[] = {
    {"ifThenElse", 3, 3, ifThenElse},
    {"isUndefined", 1, 1, hasType<Value::Type::Undefined>},
    {"isError", 1, 1, hasType<Value::Type::Error>},
    {"isBoolean", 1, 1, hasType<Value::Type::Boolean>},
    {"isInteger", 1, 1, hasType<Value::Type::Integer>},
    {"isReal", 1, 1, hasType<Value::Type::Real>},
    {"isString", 1, 1, hasType<Value::Type::String>},
    {"isList", 1, 1, hasType<Value::Type::List>},
    {"isClassAd", 1, 1, hasType<Value::Type::Ad>},
    {"userHome", 1, 2, unknownUser<1>},
    {"userMap", 2, 4, unknownUser<3>},
    {"debug", 1, 1, [](const Call& call) { return call[0]; }},
    {"eval", 1, 1, evalText, Function::Trait::ReadsAnyAttribute},
    {"unparse", 1, 1, unparseAttribute},
    {"evalInEachContext", 2, 2, evalInEachContext, Function::Trait::EvaluatesInOtherAds},
    {"countMatches", 2, 2, countMatches, Function::Trait::EvaluatesInOtherAds},
};

} // namespace

std::span<const Function> controlFunctions() {
    return controlTable;
}

} // namespace quotalab::classad
