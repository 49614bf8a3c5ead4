#pragma once

#include "core/classad/ad.h"
#include "core/classad/references.h"
#include "core/match/side.h"

#include <array>
#include <unordered_map>
#include <unordered_set>

namespace quotalab {

/// The attributes of slots and of jobs that some expressions can come to read, through any chain of references.
/// Ads that agree on those cannot be told apart by them. define() and require() may be called in any order.
class Reach {
public:
    /// Some ad of this side has this attribute. Repeats cost little.
    void define(Side side, const classad::Attribute& attribute);

    /// This attribute of this side is read.
    void require(Side side, const classad::Name& name);
    /// This expression is evaluated with this side as MY.
    void require(Side side, const classad::Expression& expression);

    bool contains(Side side, const classad::Name& name) const;
    /// Of either side, and more than whether it is undefined.
    bool readsValueOf(const classad::Name& name) const { return m_everything || m_valuesRead.contains(name); }
    bool callsRandom() const { return m_random; }

private:
    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;

    /// The union of what a name's definitions refer to.
    struct Definitions {
        std::array<Names, 2> reads;
        Names valuesRead;
        Names borrows;
        bool anyAttribute = false;
        bool random = false;
    };
    struct SideState {
        std::unordered_map<classad::Name, Definitions, classad::Name::Hash> definitions;
        Names reached;
    };

    static void merge(Definitions& into, Side side, const classad::References& references);
    static void readBothSides(Definitions& definitions);
    void follow(const Definitions& start);

    std::array<SideState, 2> m_sides;
    /// Attributes that may be evaluated inside the other ad, where MY and TARGET change places.
    Names m_borrowed;
    Names m_valuesRead;
    bool m_everything = false;
    bool m_random = false;
    bool m_someDefinitionIsRandom = false;
};

} // namespace quotalab
