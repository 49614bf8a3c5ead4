#pragma once

#include "core/base/calendar.h"
#include "core/match/slot.h"

namespace quotalab {

/// At one instant, events happen in this order.
enum class EventKind : std::uint8_t {
    NegotiatorCrash,
    Resize,  ///< Its subject is an index in Scenario::events.
    Removal, ///< Its subject is a batch, as for the next three.
    Submission,
    Arrival,
    Materialization,
    SlotTimer,   ///< Its subject is a slot, whose state says what is due. Those of one instant come in pool order.
    ScheddTimer, ///< Its subject is a schedd, whose ads may be due.
    DefragPoll,
};

struct Event {
    double time = 0;
    EventKind kind = EventKind::Resize;
    PoolPosition position{};
    std::uint32_t subject = 0;
    std::uint32_t number = 0; ///< A slot heeds only its latest event.

    auto operator<=>(const Event&) const = default;
};

/// All that is going to happen between the cycles, the earliest first.
using EventQueue = Calendar<Event>;

} // namespace quotalab
