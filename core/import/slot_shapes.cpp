#include "core/import/slot_shapes.h"

#include "core/base/text.h"
#include "core/scenario/named_values.h"

#include <algorithm>

namespace quotalab {

std::string SlotShapes::keyOf(const std::string& key, const Policy& policy) {
    return key + "\n" + policy.start + "\n" + policy.requirements;
}

std::size_t SlotShapes::add(const std::string& key, MachineClass shape, Overridden overridden) {
    const auto requirements = findNamed(shape.attributes, "Requirements");
    Policy policy{shape.start, requirements == shape.attributes.end() ? "" : requirements->second};
    std::string wholeKey = keyOf(key, policy);
    if (overridden == Overridden::Nothing) {
        ++m_slotsByPolicy[std::move(policy)];
        return m_shapes.add(wholeKey, std::move(shape));
    }
    const bool lostStart = overridden == Overridden::StartToo;
    const std::size_t index = m_shapes.add(wholeKey + (lostStart ? "\n\nboth" : "\n\none"), std::move(shape));
    m_unrestored.try_emplace(index, Unrestored{key, lostStart});
    return index;
}

SlotShapes::Policy SlotShapes::usualPolicyOf(const MachineClass& shape, const Unrestored& slot) const {
    constexpr std::size_t mostTried = 200;
    // A like slot's policy is the best, then this slot's own Start if others have it, then the commonest.
    std::optional<std::tuple<bool, bool, std::int64_t>> best;
    Policy usual{slot.lostStart ? "true" : shape.start,
                 findNamed(shape.attributes, "WithinResourceLimits") != shape.attributes.end()
                     ? "Start && (WithinResourceLimits)"
                     : "Start"};
    const std::string ownRequirements = usual.requirements;
    std::size_t tried = 0;
    for (const auto& [policy, count] : m_slotsByPolicy) {
        // A broken machine's Start looks just like a draining one's, and is not what that comes back with.
        if ((slot.lostStart ? policy.start == "false" : policy.start != shape.start) || ++tried > mostTried) {
            continue;
        }
        const bool isLike = m_shapes.contains(keyOf(slot.key, policy));
        if (const std::tuple score(isLike, policy.start == shape.start, count); !best || score > *best) {
            best = score;
            usual = {policy.start, isLike ? policy.requirements : ownRequirements};
        }
    }
    return usual;
}

std::size_t SlotShapes::restored(std::size_t index) {
    const auto found = m_unrestored.find(index);
    if (found == m_unrestored.end()) {
        return index;
    }
    Unrestored& slot = found->second;
    if (!slot.restored) {
        MachineClass shape = m_shapes[index];
        const Policy policy = usualPolicyOf(shape, slot);
        shape.start = policy.start;
        if (const auto own = findNamed(shape.attributes, "Requirements"); own != shape.attributes.end()) {
            shape.attributes.erase(own);
        }
        shape.attributes["Requirements"] = policy.requirements;
        slot.restored = m_shapes.add(keyOf(slot.key, policy), std::move(shape));
    }
    return *slot.restored;
}

} // namespace quotalab
