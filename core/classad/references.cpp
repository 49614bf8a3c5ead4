#include "core/classad/references.h"

#include "core/classad/ad.h"
#include "core/classad/functions/function.h"

#include <array>
#include <unordered_set>

namespace quotalab::classad {
namespace {

class ReferenceFinder {
public:
    References take() { return std::move(m_found); }

    /// `displaced`: the node is evaluated inside an ad that may be part of either side.
    void visit(const Node& node, bool displaced) {
        if (node.isReference()) {
            return visitReference(node, displaced, Use::Value);
        }
        if (const Node* tested = testedForUndefined(node)) {
            visitReference(*tested, displaced, Use::Presence);
        } else if (node.kind == Node::Kind::List) {
            visitAll(*node.items(), displaced);
        } else if (node.kind == Node::Kind::Record) {
            for (const Ad::Entry& entry : node.ad()->entries()) {
                visit(entry->expression.root(), displaced);
            }
        } else if (const auto scope = subscriptedScope(node, displaced)) {
            add(*scope, Name(*node.children[1].literal()->asString()), Use::Value);
        } else if (node.kind == Node::Kind::Call && node.callee().function) {
            visitCall(node, displaced);
        } else {
            visitAll(node.children, displaced);
        }
    }

private:
    enum class Use { Value, Presence };

    /// The reference in `name =?= undefined` or `name =!= undefined`.
    static const Node* testedForUndefined(const Node& node) {
        if (node.kind != Node::Kind::Chain || node.children.size() != 2 || !node.children[0].isReference()) {
            return nullptr;
        }
        const Node& right = node.children[1];
        const bool isTest = right.joiner == Operator::Is || right.joiner == Operator::Isnt;
        return isTest && right.literal() != nullptr && right.literal()->isUndefined() ? node.children.data() : nullptr;
    }

    /// The scope that the node names, if it is a plain MY or TARGET.
    static std::optional<Scope> scopeNamedBy(const Node& node, bool displaced) {
        if (node.kind != Node::Kind::Attribute || (node.keyword != Keyword::My && node.keyword != Keyword::Target)) {
            return std::nullopt;
        }
        return displaced ? Scope::Either : node.keyword == Keyword::My ? Scope::My : Scope::Target;
    }

    /// The scope of `MY["name"]` or `TARGET["name"]`.
    static std::optional<Scope> subscriptedScope(const Node& node, bool displaced) {
        const Value* index = node.kind == Node::Kind::Subscript ? node.children[1].literal() : nullptr;
        return index && index->asString() ? scopeNamedBy(node.children[0], displaced) : std::nullopt;
    }

    void add(Scope scope, const Name& name, Use use) {
        if (use == Use::Value && m_seenValues.insert(name).second) {
            m_found.valuesRead.push_back(name);
        }
        if (m_seen[static_cast<std::size_t>(scope)].insert(name).second) {
            m_found.attributes.push_back({scope, name});
        }
    }

    void visitAll(const std::vector<Node>& nodes, bool displaced) {
        for (const Node& node : nodes) {
            visit(node, displaced);
        }
    }

    void visitReference(const Node& node, bool displaced, Use use) {
        if (node.keyword != Keyword::None && node.keyword != Keyword::CurrentTime) {
            m_found.anyAttribute = true;
        }
        // A name that a nested ad lacks is sought in the ad around it, which may be either one.
        std::optional<Scope> scope;
        if (node.kind == Node::Kind::Select) {
            scope = scopeNamedBy(node.children[0], displaced);
        }
        if (!scope) {
            visitAll(node.children, displaced);
        }
        add(scope.value_or(Scope::Either), node.name(), use);
    }

    void visitCall(const Node& node, bool displaced) {
        const Function::Trait trait = node.callee().function->trait;
        m_found.anyAttribute |= trait == Function::Trait::ReadsAnyAttribute;
        m_found.random |= trait == Function::Trait::Random;
        if (trait != Function::Trait::EvaluatesInOtherAds) {
            return visitAll(node.children, displaced);
        }
        visit(node.children[0], true);
        visit(node.children[1], displaced);
        if (node.children[0].isReference()) {
            borrow(node.children[0]);
        }
    }

    void borrow(const Node& reference) {
        const bool ofNestedAd = reference.kind == Node::Kind::Select && !scopeNamedBy(reference.children[0], false);
        m_found.anyAttribute |= ofNestedAd;
        m_found.borrowed.push_back({Scope::Either, reference.name()});
    }

    References m_found;
    std::array<std::unordered_set<Name, Name::Hash>, 3> m_seen; ///< By Scope.
    std::unordered_set<Name, Name::Hash> m_seenValues;
};

} // namespace

References referencesOf(const Expression& expression) {
    if (expression.literal()) {
        return {};
    }
    ReferenceFinder finder;
    finder.visit(expression.root(), false);
    return finder.take();
}

} // namespace quotalab::classad
