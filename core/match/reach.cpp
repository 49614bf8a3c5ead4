#include "core/match/reach.h"

namespace quotalab {
namespace {

std::size_t indexOf(Side side) {
    return static_cast<std::size_t>(side);
}

} // namespace

void Reach::merge(Definitions& into, Side side, const classad::References& references) {
    for (const auto& [scope, name] : references.attributes) {
        if (scope != classad::Scope::Target) {
            into.reads[indexOf(side)].insert(name);
        }
        if (scope != classad::Scope::My) {
            into.reads[1 - indexOf(side)].insert(name);
        }
    }
    for (const classad::Reference& reference : references.borrowed) {
        into.borrows.insert(reference.name);
    }
    into.valuesRead.insert(references.valuesRead.begin(), references.valuesRead.end());
    into.anyAttribute |= references.anyAttribute;
    into.random |= references.random;
}

void Reach::readBothSides(Definitions& definitions) {
    auto& [ofSlot, ofJob] = definitions.reads;
    ofSlot.merge(ofJob);
    ofJob = ofSlot;
}

void Reach::define(Side side, const classad::Attribute& attribute) {
    if (attribute.expression.literal() != nullptr) {
        return;
    }
    Definitions& definitions = m_sides[indexOf(side)].definitions[attribute.name];
    merge(definitions, side, classad::referencesOf(attribute.expression));
    if (m_borrowed.contains(attribute.name)) {
        readBothSides(definitions);
    }
    m_someDefinitionIsRandom |= definitions.random;
    if (contains(side, attribute.name)) {
        follow(definitions);
    }
}

void Reach::require(Side side, const classad::Name& name) {
    Definitions root;
    root.reads[indexOf(side)].insert(name);
    root.valuesRead.insert(name);
    follow(root);
}

void Reach::require(Side side, const classad::Expression& expression) {
    Definitions root;
    merge(root, side, classad::referencesOf(expression));
    follow(root);
}

void Reach::follow(const Definitions& start) {
    std::vector<const Definitions*> pending{&start};
    while (!pending.empty()) {
        const Definitions& next = *pending.back();
        pending.pop_back();
        m_valuesRead.insert(next.valuesRead.begin(), next.valuesRead.end());
        m_everything |= next.anyAttribute;
        m_random |= next.random || (m_everything && m_someDefinitionIsRandom);
        for (std::size_t side = 0; side < m_sides.size(); ++side) {
            SideState& state = m_sides[side];
            for (const classad::Name& name : next.reads[side]) {
                if (!state.reached.insert(name).second) {
                    continue;
                }
                if (const auto found = state.definitions.find(name); found != state.definitions.end()) {
                    pending.push_back(&found->second);
                }
            }
        }
        for (const classad::Name& name : next.borrows) {
            if (!m_borrowed.insert(name).second) {
                continue;
            }
            for (SideState& state : m_sides) {
                if (const auto found = state.definitions.find(name); found != state.definitions.end()) {
                    readBothSides(found->second);
                    pending.push_back(&found->second);
                }
            }
        }
    }
}

bool Reach::contains(Side side, const classad::Name& name) const {
    return m_everything || m_sides[indexOf(side)].reached.contains(name);
}

} // namespace quotalab
