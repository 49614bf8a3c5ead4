#include "core/match/ad_vocabulary.h"

#include "core/classad/node.h"
#include "core/match/live_attributes.h"
#include "core/match/names.h"

#include <algorithm>

namespace quotalab {
namespace {

bool calls(const classad::Node& node, std::string_view function, std::size_t arguments) {
    return node.kind == classad::Node::Kind::Call && node.children.size() == arguments &&
           equalIgnoringCase(node.callee().name.spelling(), function);
}

/// Whether the node names a live attribute of the slot, bare or after MY.
bool isLiveSlotReference(const classad::Node& node) {
    using classad::Node;
    const bool isOwn = node.kind == Node::Kind::Attribute ||
                       (node.kind == Node::Kind::Select && node.children[0].kind == Node::Kind::Attribute &&
                        node.children[0].keyword == classad::Keyword::My);
    return isOwn && findLiveSlotAttribute(node.name()) != nullptr;
}

/// Whether a number that takes this place in the node moves the node's value always in one direction.
bool passesOnItsTrend(const classad::Node& node, std::size_t child) {
    using classad::Node;
    using classad::Operator;
    if (node.kind == Node::Kind::Chain) {
        const Operator joiner = node.children[std::max<std::size_t>(child, 1)].joiner;
        const bool isProduct = joiner == Operator::Times || (joiner == Operator::Divide && child == 0);
        return joiner == Operator::Plus || joiner == Operator::Minus ||
               (isProduct && std::ranges::count(node.children, Operator::Remainder, &Node::joiner) == 0);
    }
    const bool isBranch = (node.kind == Node::Kind::Conditional || calls(node, "ifThenElse", 3)) && child > 0;
    return isBranch || node.kind == Node::Kind::Parentheses || node.kind == Node::Kind::Fallback ||
           (node.kind == Node::Kind::Unary && node.unary == Operator::Minus);
}

} // namespace

AdVocabulary::AdVocabulary(const Catalogue& catalogue) {
    std::unordered_set<const classad::Attribute*> seen;
    std::vector<const classad::Attribute*> slotRanks;
    const auto define = [&](Side side, const classad::Ad& ad) {
        for (const auto& attribute : ad.entries()) {
            if (!seen.insert(attribute.get()).second) {
                continue;
            }
            (side == Side::Slot ? m_slotNames : m_jobNames).insert(attribute->name);
            if (side == Side::Slot && attribute->name == names::rank) {
                slotRanks.push_back(attribute.get());
            } else {
                m_definitionsButRank.define(side, *attribute);
            }
        }
    };
    for (const MachineTemplate& machine : catalogue.machines) {
        define(Side::Slot, machine.ad);
    }
    seen.clear();
    for (const JobTemplate& job : catalogue.jobs) {
        define(Side::Job, job.ad);
    }
    for (const OtherResource& resource : catalogue.otherResources) {
        m_slotNames.insert(resource.amount);
    }
    m_definitions = m_definitionsButRank;
    for (const classad::Attribute* rank : slotRanks) {
        m_definitions.define(Side::Slot, *rank);
    }
}

Inputs AdVocabulary::inputsOf(const Reach& reach) const {
    Inputs found = reach.callsRandom() ? Input::Random : Inputs();
    for (const LiveAttribute& attribute : liveSlotAttributes()) {
        // Every claimed slot has a user, so asking only whether there is one tells no holder from another.
        const bool isAlwaysThere =
            attribute.name == classad::Name("RemoteOwner") || attribute.name == classad::Name("RemoteUser");
        if (reach.contains(Side::Slot, attribute.name)) {
            found |= Input::MachineAd;
            found |= !isAlwaysThere || reach.readsValueOf(attribute.name) ? attribute.inputs : Inputs();
        }
    }
    for (const LiveAttribute& attribute : liveJobAttributes()) {
        found |= reach.contains(Side::Job, attribute.name) ? attribute.inputs : Inputs();
    }
    const auto reachesAny = [&](Side side, const Names& defined) {
        return std::ranges::any_of(defined, [&](const classad::Name& name) { return reach.contains(side, name); });
    };
    found |= reachesAny(Side::Slot, m_slotNames) ? Input::MachineAd : Inputs();
    return found | (reachesAny(Side::Job, m_jobNames) ? Input::JobAd : Inputs());
}

Inputs AdVocabulary::inputsOf(const classad::Expression& expression) const {
    Reach reach = m_definitions;
    reach.require(Side::Slot, expression);
    return inputsOf(reach);
}

bool AdVocabulary::isMonotonicInAge(const classad::Expression& expression) const {
    const auto readsAge = [&](const classad::Node& node) {
        const bool asksOnlyIfThere = calls(node, "isUndefined", 1) && isLiveSlotReference(node.children[0]);
        return !asksOnlyIfThere && inputsOf(expression.part(node)).hasAny(inputs::ofAge);
    };
    // It follows the one path from the root to the attribute that gives the age.
    for (const classad::Node* node = &expression.root(); readsAge(*node);) {
        if (node->isReference()) {
            return isLiveSlotReference(*node) && !m_slotNames.contains(node->name()) &&
                   !m_jobNames.contains(node->name());
        }
        const auto first = std::ranges::find_if(node->children, readsAge);
        if (first == node->children.end() || std::any_of(first + 1, node->children.end(), readsAge) ||
            !passesOnItsTrend(*node, static_cast<std::size_t>(first - node->children.begin()))) {
            return false;
        }
        node = &*first;
    }
    return true;
}

} // namespace quotalab
