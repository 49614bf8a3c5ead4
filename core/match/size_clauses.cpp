#include "core/match/size_clauses.h"

#include "core/classad/clauses.h"
#include "core/classad/node.h"
#include "core/match/live_attributes.h"
#include "core/match/names.h"

namespace quotalab {
namespace {

using classad::Keyword;
using classad::Node;
using classad::Operator;

/// Whether the node stands for that attribute of `own` (for Keyword::My) or of the other ad (for Keyword::Target).
bool refersTo(const Node& node, const classad::Name& name, Keyword scope, const classad::Ad& own) {
    if (node.kind == Node::Kind::Select) {
        const Node& base = node.children[0];
        return node.name() == name && base.kind == Node::Kind::Attribute && base.keyword == scope;
    }
    // A bare name is sought in the other ad only if its own lacks it.
    return node.kind == Node::Kind::Attribute && node.name() == name &&
           (scope == Keyword::My || own.get(name) == nullptr);
}

/// Notes the clause in `split` if it is a size clause. `slotScope` is how the ad refers to the slot.
bool takeSizeClause(const Node& clause, const classad::Ad& ad, Keyword slotScope, StandardResourceSet comparable,
                    SplitRequirements& split) {
    if (clause.kind != Node::Kind::Chain || clause.children.size() != 2) {
        return false;
    }
    const Operator relation = clause.children[1].joiner;
    const bool largerFirst = relation == Operator::Greater || relation == Operator::GreaterOrEqual;
    const bool isStrict = relation == Operator::Greater || relation == Operator::Less;
    if (!largerFirst && relation != Operator::Less && relation != Operator::LessOrEqual) {
        return false;
    }
    const Node& larger = clause.children[largerFirst ? 0 : 1];
    const Node& smaller = clause.children[largerFirst ? 1 : 0];
    const Keyword jobScope = slotScope == Keyword::My ? Keyword::Target : Keyword::My;
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        if (!refersTo(larger, names::amounts[resource], slotScope, ad)) {
            continue;
        }
        if (isStrict && smaller.literal() != nullptr && smaller.literal()->asInteger() == 0) {
            split.mustBeLeft.set(resource);
            return true;
        }
        if (!isStrict && comparable[resource] && refersTo(smaller, names::requests[resource], jobScope, ad)) {
            split.mustHold.set(resource);
            return true;
        }
    }
    return false;
}

SplitRequirements splitRequirementsOf(const classad::Ad& ad, Keyword slotScope, StandardResourceSet comparable,
                                      classad::IsOverridden isLive) {
    SplitRequirements split;
    for (const classad::Clause& clause : classad::clausesOf(names::requirements, ad, isLive)) {
        const classad::Value* literal = clause.expression.literal();
        if ((literal == nullptr || !literal->isTrue()) &&
            !takeSizeClause(clause.expression.root(), ad, slotScope, comparable, split)) {
            split.rest.push_back(clause.expression);
        }
    }
    return split;
}

} // namespace

SplitRequirements splitRequirements(const MachineTemplate& machine) {
    return splitRequirementsOf(machine.ad, Keyword::My, StandardResourceSet().set(),
                               [](const classad::Name& name) { return findLiveSlotAttribute(name) != nullptr; });
}

SplitRequirements splitRequirements(const JobTemplate& job) {
    return splitRequirementsOf(job.ad, Keyword::Target, job.numericRequests, [](const classad::Name& name) {
        return findLiveJobAttribute(name) != nullptr || std::ranges::count(names::requests, name) > 0;
    });
}

} // namespace quotalab
