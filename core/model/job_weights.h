#pragma once

#include "core/classad/evaluate.h"
#include "core/match/catalogue.h"

namespace quotalab {

/// Works out what a batch's jobs weigh while they have no slot.
class JobWeights {
public:
    /// All must outlive it.
    JobWeights(const classad::Ad& job, const Catalogue& catalogue, const StartdSettings& startd,
               const ScheddSettings& schedd, classad::Environment environment);

    /// The batch's next jobs ask for this much disk.
    void setDisk(std::int64_t disk);

    /// Returns the SLOT_WEIGHT of a slot of just the size that the job asks for.
    double ofItsSlot();
    /// Returns what the schedd reports for it. That is a whole number, and knows only cores, memory and disk.
    double advertised();

private:
    /// An ad with some numbers, in front of another ad or of none.
    struct Amounts final : classad::Attributes {
        std::vector<std::pair<const classad::Name*, std::int64_t>> amounts;
        const classad::Ad* rest = nullptr;

        classad::Binding find(const classad::Name& name) const override;
    };

    double weightBy(const classad::Expression& expression, const Amounts& my, const Amounts* target);

    const StartdSettings& m_startd;
    const ScheddSettings& m_schedd;
    classad::Environment m_environment;
    Amounts m_job;
    Amounts m_guessedSlot; ///< It has the three standard resources.
    Amounts m_wholeSlot;   ///< It has those, and then the others.
};

} // namespace quotalab
