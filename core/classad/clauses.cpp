#include "core/classad/clauses.h"

#include "core/classad/node.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

class ClauseFinder {
public:
    ClauseFinder(const Ad& ad, IsOverridden isOverridden) : m_ad(ad), m_isOverridden(isOverridden) {}

    /// Each attribute is opened once, which also ends circles.
    bool open(const Name& name) {
        constexpr std::size_t mostOpened = 100;
        const Expression* definition = m_ad.get(name);
        if (definition == nullptr || m_opened.size() >= mostOpened || std::ranges::count(m_opened, name) > 0 ||
            (m_isOverridden != nullptr && m_isOverridden(name))) {
            return false;
        }
        m_opened.push_back(name);
        split(*definition, name);
        return true;
    }

    void split(const Expression& expression, const Name& within) {
        const Node& node = expression.root();
        const bool conjunction = node.kind == Node::Kind::Chain && node.children.back().joiner == Operator::And;
        if (conjunction || node.kind == Node::Kind::Parentheses) {
            for (const Node& part : node.children) {
                split(expression.part(part), within);
            }
        } else if (!namesOwnAttribute(node) || node.keyword != Keyword::None || !open(node.name())) {
            m_clauses.push_back({within.spelling(), expression});
        }
    }

    std::vector<Clause> take() { return std::move(m_clauses); }

private:
    static bool namesOwnAttribute(const Node& node) {
        return node.kind == Node::Kind::Attribute ||
               (node.kind == Node::Kind::Select && node.children[0].kind == Node::Kind::Attribute &&
                node.children[0].keyword == Keyword::My);
    }

    const Ad& m_ad;
    IsOverridden m_isOverridden;
    std::vector<Name> m_opened;
    std::vector<Clause> m_clauses;
};

} // namespace

std::vector<Clause> clausesOf(const Name& attribute, const Ad& ad, IsOverridden isOverridden) {
    ClauseFinder finder(ad, isOverridden);
    finder.open(attribute);
    return finder.take();
}

std::vector<Clause> clausesOf(const Expression& expression) {
    const Ad empty;
    ClauseFinder finder(empty, nullptr);
    finder.split(expression, Name(""));
    return finder.take();
}

} // namespace quotalab::classad
