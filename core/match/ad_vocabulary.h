#pragma once

#include "core/match/catalogue.h"
#include "core/match/inputs.h"
#include "core/match/reach.h"

namespace quotalab {

/// Knows every attribute that the catalogue's ads define, and so what an expression may come to read in a run.
class AdVocabulary {
public:
    explicit AdVocabulary(const Catalogue& catalogue);

    /// Returns a Reach that knows all the definitions, and in which nothing is required yet.
    const Reach& definitions() const { return m_definitions; }
    /// Returns the same for the machines whose Rank is a constant.
    const Reach& definitionsButRank() const { return m_definitionsButRank; }

    /// The clock is never among them, because Reach does not follow it.
    Inputs inputsOf(const Reach& reach) const;
    /// The expression is evaluated with the slot as MY.
    Inputs inputsOf(const classad::Expression& expression) const;

    /// Whether the expression only rises, or only falls, with the age of a claim and with that of its job.
    bool isMonotonicInAge(const classad::Expression& expression) const;

private:
    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;

    Reach m_definitions;
    Reach m_definitionsButRank;
    Names m_slotNames;
    Names m_jobNames;
};

} // namespace quotalab
