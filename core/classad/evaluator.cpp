#include "core/classad/evaluator.h"

#include "core/classad/functions/function.h"

#include <span>

namespace quotalab::classad {
namespace {

/// The ad that `place` is in, as a value.
Value recordAt(Place place) {
    if (place.nested) {
        return Value::record(place.nested->shared_from_this());
    }
    auto record = std::make_shared<Record>();
    record->inTarget = place.inTarget;
    return Value::record(std::move(record));
}

Value nestedRecord(const Node& node, Place place) {
    auto record = std::make_shared<Record>();
    record->ad = node.ad();
    record->parent = place.nested ? place.nested->shared_from_this() : nullptr;
    record->inTarget = place.inTarget;
    return Value::record(std::move(record));
}

bool isBound(const Binding& binding) {
    return !std::holds_alternative<std::monostate>(binding);
}

/// After `ad.`, a name is sought in that ad and those around it, but not in the other one.
Place alone(Place place) {
    place.seesOtherAd = false;
    return place;
}

} // namespace

Value Evaluator::evaluate(const Node& node, Place place) {
    if (!spend(1) || m_depth == maxDepth) {
        m_tooDeep |= m_depth == maxDepth;
        return abandon();
    }
    if (const Value* literal = node.literal()) {
        return *literal;
    }
    ++m_depth;
    Value value = compute(node, place);
    --m_depth;
    return value;
}

Value Evaluator::abandon() {
    m_steps = maxSteps + 1;
    return Value::error();
}

std::int64_t Evaluator::readClock() {
    m_environment.readClock = true;
    return m_environment.now;
}

Value Evaluator::compute(const Node& node, Place place) {
    const std::vector<Node>& children = node.children;
    switch (node.kind) {
    case Node::Kind::Literal:
        return *node.literal();
    case Node::Kind::Attribute:
        return attribute(node.name(), node.keyword, place);
    case Node::Kind::RootAttribute:
        return isMatch() ? Value() : attribute(node.name(), node.keyword, alone({nullptr, place.inTarget}));
    case Node::Kind::Select:
        return select(node, place);
    case Node::Kind::Subscript:
        return subscript(node, place);
    case Node::Kind::Parentheses:
        return evaluate(children[0], place);
    case Node::Kind::Unary:
        return applyUnary(node.unary, evaluate(children[0], place));
    case Node::Kind::Chain:
        return chain(node, place);
    case Node::Kind::Conditional: {
        const Value condition = truthOf(evaluate(children[0], place));
        return condition.number() ? evaluate(children[condition.isTrue() ? 1 : 2], place) : condition;
    }
    case Node::Kind::Fallback:
    case Node::Kind::LooseFallback: {
        const Value first = evaluate(children[0], place);
        return first.isUndefined() ? evaluate(children[1], place) : first;
    }
    case Node::Kind::Call: {
        const Function* function = node.callee().function;
        return function ? function->run(Call(*this, node, place)) : Value::error();
    }
    case Node::Kind::List:
        return list(node, place);
    case Node::Kind::Record:
        return nestedRecord(node, place);
    }
    return Value::error();
}

Value Evaluator::attribute(const Name& name, Keyword keyword, Place place) {
    const Record* start = place.nested;
    Binding binding = lookUp(name, keyword, place);
    if (const auto* expression = std::get_if<const Expression*>(&binding)) {
        place.seesOtherAd = !place.nested || (place.seesOtherAd && place.nested == start);
        return evaluate((*expression)->root(), place);
    }
    auto* value = std::get_if<Value>(&binding);
    return value ? std::move(*value) : Value();
}

/// Moves `place` to where the name is found.
Binding Evaluator::lookUp(const Name& name, Keyword keyword, Place& place) {
    if (keyword == Keyword::Target ||
        (place.nested && keyword == Keyword::My && equalIgnoringCase(name.spelling(), "my"))) {
        // Unlike SELF, PARENT and ROOT, the names MY, TARGET and OTHER are first sought in all the ads around a nested
        // one.
        for (const Record* around = place.nested; around; around = around->parent.get()) {
            if (const Expression* expression = around->ad->get(name)) {
                place.nested = around;
                return expression;
            }
        }
        return meaningOf(keyword, place);
    }
    if (keyword != Keyword::None && keyword != Keyword::CurrentTime) {
        const Expression* own = place.nested ? place.nested->ad->get(name) : nullptr;
        return own ? Binding(own) : meaningOf(keyword, place);
    }
    for (; place.nested; place.nested = place.nested->parent.get()) {
        if (const Expression* expression = place.nested->ad->get(name)) {
            return expression;
        }
    }
    const Attributes* ad = adOf(place.inTarget);
    Binding binding = ad ? ad->find(name) : Binding();
    if (isBound(binding)) {
        return binding;
    }
    if (keyword == Keyword::CurrentTime) {
        return meaningOf(keyword, place);
    }
    place.inTarget = !place.inTarget;
    ad = adOf(place.inTarget);
    return ad && place.seesOtherAd ? ad->find(name) : Binding();
}

Binding Evaluator::meaningOf(Keyword keyword, Place place) {
    switch (keyword) {
    case Keyword::My:
        return recordAt(place);
    case Keyword::Target:
        return adOf(!place.inTarget) ? recordAt({nullptr, !place.inTarget}) : Binding();
    case Keyword::Parent:
        return place.nested ? recordAt({place.nested->parent.get(), place.inTarget}) : Binding();
    case Keyword::Root:
        return isMatch() ? Binding() : recordAt({nullptr, place.inTarget});
    default:
        return Value::integer(readClock());
    }
}

/// The place that a plain MY or TARGET names, which spares making a value of it.
std::optional<Place> Evaluator::namedAd(const Node& node, Place place) const {
    if (node.kind != Node::Kind::Attribute || place.nested) {
        return std::nullopt;
    }
    if (node.keyword == Keyword::My) {
        return alone(place);
    }
    if (node.keyword == Keyword::Target && adOf(!place.inTarget)) {
        return alone({nullptr, !place.inTarget});
    }
    return std::nullopt;
}

Binding Evaluator::definitionOf(const Node& reference, Place place) {
    Value base;
    if (reference.kind == Node::Kind::RootAttribute) {
        place = alone({nullptr, place.inTarget});
    } else if (reference.kind == Node::Kind::Select) {
        base = evaluate(reference.children[0], place);
        if (!base.asRecord()) {
            return {};
        }
        place = alone(Place::inside(*base.asRecord()));
        m_held.push_back(base);
    }
    return lookUp(reference.name(), reference.keyword, place);
}

Value Evaluator::select(const Node& node, Place place) {
    if (const auto ad = namedAd(node.children[0], place)) {
        return attribute(node.name(), node.keyword, *ad);
    }
    return selectFrom(evaluate(node.children[0], place), node);
}

Value Evaluator::selectFrom(const Value& base, const Node& node) {
    if (const Record* record = base.asRecord()) {
        return attribute(node.name(), node.keyword, alone(Place::inside(*record)));
    }
    if (base.asList() && spend(weightOf(base))) {
        std::vector<Value> selected;
        for (const Value& item : base.asList()->items) {
            selected.push_back(selectFrom(item, node));
            spend(weightOf(selected.back()));
        }
        return Value::list(std::move(selected));
    }
    return base.isUndefined() ? Value() : Value::error();
}

Value Evaluator::subscript(const Node& node, Place place) {
    const Value base = evaluate(node.children[0], place);
    const Value index = evaluate(node.children[1], place);
    if (base.isError() || index.isError()) {
        return Value::error();
    }
    if (base.isUndefined() || index.isUndefined()) {
        return {};
    }
    if (const Record* record = base.asRecord(); record && index.asString() && spend(weightOf(index))) {
        const Name name(*index.asString());
        const bool lacksIt = record->ad && !record->ad->get(name);
        return lacksIt ? Value() : attribute(name, Keyword::None, alone(Place::inside(*record)));
    }
    const std::int64_t position = index.asInteger().value_or(-1);
    if (base.asList() && position >= 0 && position < std::ssize(base.asList()->items)) {
        return base.asList()->items[static_cast<std::size_t>(position)];
    }
    return Value::error();
}

Value Evaluator::chain(const Node& node, Place place) {
    const Operator first = node.children[1].joiner;
    if (first == Operator::Or || first == Operator::And) {
        return logicalChain(node, place, first == Operator::Or);
    }
    Value value = evaluate(node.children[0], place);
    for (const Node& operand : std::span(node.children).subspan(1)) {
        if (value.asString()) {
            spend(weightOf(value));
        }
        value = applyBinary(operand.joiner, value, evaluate(operand, place));
    }
    return value;
}

/// `decisive` is the truth that settles the chain: true for ||, false for &&.
Value Evaluator::logicalChain(const Node& node, Place place, bool decisive) {
    bool unknown = false;
    for (const Node& operand : node.children) {
        const Value value = evaluate(operand, place);
        if (value.isUndefined()) {
            unknown = true;
        } else if (!value.number() || value.isTrue() == decisive) {
            return truthOf(value);
        }
    }
    return unknown ? Value() : Value::boolean(!decisive);
}

Value Evaluator::list(const Node& node, Place place) {
    std::vector<Value> items;
    for (const Node& item : *node.items()) {
        items.push_back(evaluate(item, place));
        if (!spend(weightOf(items.back()))) {
            return Value::error();
        }
    }
    return Value::list(std::move(items), node.items());
}

Value evaluate(const Expression& expression, const Attributes* my, const Attributes* target, Environment& environment) {
    Evaluator evaluator(my, target, environment);
    Value value = evaluator.evaluate(expression.root(), {});
    return evaluator.abandoned() ? Value::error() : std::move(value);
}

Value evaluateAttribute(const Name& name, const Attributes& my, const Attributes* target, Environment& environment) {
    Evaluator evaluator(&my, target, environment);
    Value value = evaluator.attribute(name, keywordOf(name), alone({}));
    return evaluator.abandoned() ? Value::error() : std::move(value);
}

} // namespace quotalab::classad
