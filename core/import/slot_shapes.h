#pragma once

#include "core/import/shapes.h"
#include "core/scenario/scenario.h"

#include <map>

namespace quotalab {

/// Holds the kinds of slots, without name, count or size. A startd overrides Requirements while a slot is matched,
/// preempting or draining, and may override Start too. Such a slot gets back those of the slots that it is like.
class SlotShapes {
public:
    enum class Overridden { Nothing, Requirements, StartToo };

    /// Slots are alike if they agree in Start, in Requirements and in `key`, which must cover all the rest.
    std::size_t add(const std::string& key, MachineClass shape, Overridden overridden);
    /// Call this once all slots are added. It returns the number that this shape's slots have from then on.
    std::size_t restored(std::size_t index);

    const MachineClass& operator[](std::size_t index) const { return m_shapes[index]; }

private:
    struct Policy {
        std::string start;
        std::string requirements; ///< It is empty where the ad has none.

        auto operator<=>(const Policy&) const = default;
    };
    struct Unrestored {
        std::string key;
        bool lostStart = false;
        std::optional<std::size_t> restored{};
    };

    static std::string keyOf(const std::string& key, const Policy& policy);
    Policy usualPolicyOf(const MachineClass& shape, const Unrestored& slot) const;

    Shapes<MachineClass> m_shapes;
    std::map<Policy, std::int64_t> m_slotsByPolicy;
    std::unordered_map<std::size_t, Unrestored> m_unrestored;
};

} // namespace quotalab
