#pragma once

#include "core/match/reach.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// A slot's readings are the numbers in which like machines differ: benchmarks, load, idle time and the slot's number.
/// Slots count as alike if every comparison that decides a match comes out the same for their readings.
class Readings {
public:
    void survey(Side side, const classad::Attribute& attribute);
    /// Call this once, after the survey. `deciding` holds what decides matches, and not what only ranks them.
    void settle(const Reach& deciding);

    /// What slots of one class agree in: their kept attributes, with the comparisons' results in place of the readings.
    AttributeTexts classKeyOf(const classad::Ad& slot, AttributeTexts attributes) const;

private:
    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;
    struct Uses {
        std::map<std::string, classad::Expression> comparisons; ///< By text. They read nothing but readings.
        Names otherwise;                                        ///< Readings whose very value counts.
    };

    static void collect(const classad::Node& node, Uses& uses);

    std::map<std::pair<Side, std::string>, Uses> m_byAttribute;
    Uses m_deciding;
};

} // namespace quotalab
