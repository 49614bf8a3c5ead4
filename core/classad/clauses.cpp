#include "core/classad/clauses.h"

#include "core/classad/node.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

class ClauseFinder {
public:
    explicit ClauseFinder(const Ad& ad) : m_ad(ad) {}

    /// Each attribute is opened once, which also ends circles.
    bool open(const Name& name) {
        constexpr std::size_t mostOpened = 100;
        const Expression* definition = m_ad.get(name);
        if (definition == nullptr || m_opened.size() >= mostOpened || std::ranges::count(m_opened, name) > 0) {
            return false;
        }
        m_opened.push_back(name);
        split(definition->root(), name);
        return true;
    }

    std::vector<Clause> take() { return std::move(m_clauses); }

private:
    static bool namesOwnAttribute(const Node& node) {
        return node.kind == Node::Kind::Attribute ||
               (node.kind == Node::Kind::Select && node.children[0].kind == Node::Kind::Attribute &&
                node.children[0].keyword == Keyword::My);
    }

    void split(const Node& node, const Name& within) {
        const bool conjunction = node.kind == Node::Kind::Chain && node.children.back().joiner == Operator::And;
        if (conjunction || node.kind == Node::Kind::Parentheses) {
            for (const Node& part : node.children) {
                split(part, within);
            }
        } else if (!namesOwnAttribute(node) || !open(node.name())) {
            m_clauses.push_back({within.spelling(), Expression(node)});
        }
    }

    const Ad& m_ad;
    std::vector<Name> m_opened;
    std::vector<Clause> m_clauses;
};

} // namespace

std::vector<Clause> clausesOf(const Name& attribute, const Ad& ad) {
    ClauseFinder finder(ad);
    finder.open(attribute);
    return finder.take();
}

} // namespace quotalab::classad
