#pragma once

#include "core/classad/evaluate.h"
#include "core/classad/node.h"

#include <optional>

namespace quotalab::classad {

/// Where an expression stands: in one of the two ads, or in an ad nested in it.
struct Place {
    const Record* nested = nullptr;
    bool inTarget = false;
    bool seesOtherAd = true; ///< Whether a bare name that is not found is then sought in the other ad.

    static Place inside(const Record& record) { return {record.ad ? &record : nullptr, record.inTarget, !record.ad}; }
};

/// One evaluation, with its limits. Once one is passed, every node is an error, and so is the result.
class Evaluator {
public:
    Evaluator(const Attributes* my, const Attributes* target, Environment& environment)
        : m_my(my), m_target(target), m_environment(environment) {}
    ~Evaluator() {
        m_environment.steps += m_steps;
        m_environment.ranAway |= abandoned() && !m_tooDeep;
    }
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    Value evaluate(const Node& node, Place place);
    Value attribute(const Name& name, Keyword keyword, Place place);

    /// What a node that isReference() stands for, unevaluated.
    Binding definitionOf(const Node& reference, Place place);

    /// Counts work that is not a node's own step. False once there has been too much.
    bool spend(std::size_t steps) {
        m_steps += steps;
        return !abandoned();
    }
    Value abandon();
    bool abandoned() const { return m_steps > maxSteps; }

    Environment& environment() { return m_environment; }
    std::int64_t readClock();

private:
    static constexpr std::size_t maxSteps = 1'000'000;
    static constexpr int maxDepth = 2000;

    const Attributes* adOf(bool inTarget) const { return inTarget ? m_target : m_my; }
    /// In a match, HTCondor's outermost scope is neither ad but one that holds both.
    bool isMatch() const { return m_my && m_target; }
    Binding lookUp(const Name& name, Keyword keyword, Place& place);
    Binding meaningOf(Keyword keyword, Place place);
    std::optional<Place> namedAd(const Node& node, Place place) const;

    Value compute(const Node& node, Place place);
    Value select(const Node& node, Place place);
    Value selectFrom(const Value& base, const Node& node);
    Value subscript(const Node& node, Place place);
    Value chain(const Node& node, Place place);
    Value logicalChain(const Node& node, Place place, bool decisive);
    Value list(const Node& node, Place place);

    const Attributes* m_my;
    const Attributes* m_target;
    Environment& m_environment;
    std::vector<Value> m_held; ///< The nested ads that definitionOf() has pointed into.
    std::size_t m_steps = 0;
    int m_depth = 0;
    bool m_tooDeep = false;
};

} // namespace quotalab::classad
