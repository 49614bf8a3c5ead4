#pragma once

#include "core/classad/ad.h"
#include "core/match/catalogue.h"
#include "core/match/moment.h"

#include <span>

namespace quotalab {

/// The part of a slot that an attribute shows. Slots differ in class only by parts that some expression can read.
enum class SlotPart {
    Common, ///< Its machine class, size, and whether it is claimed and running: these always count.
    Machine,
    Identity,
    Holder,
    HolderName, ///< Of the holder too, but every claimed slot has it, so that only its value tells them apart.
    StateSince,
    ActivitySince,
    Turn,
};

/// A slot at a moment.
struct SlotView {
    const Slot& slot;
    const Catalogue& catalogue;
    const Moment& moment;
    bool considerPreemption;
};

/// An attribute whose value follows the simulation, and so is worked out when it is read.
struct LiveSlotAttribute {
    classad::Name name;
    SlotPart part;
    Lifetime lifetime;
    /// Nothing where the slot has no such attribute now, and its machine's ad is asked.
    classad::Binding (*read)(const SlotView&);
};

/// An attribute that the negotiator adds to the request of the submitter that it is serving.
struct LiveJobAttribute {
    classad::Name name;
    classad::Binding (*read)(const Serving&, const Moment&);
};

std::span<const LiveSlotAttribute> liveSlotAttributes();
std::span<const LiveJobAttribute> liveJobAttributes();

/// Null if there is none of that name.
const LiveSlotAttribute* findLiveSlotAttribute(const classad::Name& name);
const LiveJobAttribute* findLiveJobAttribute(const classad::Name& name);

} // namespace quotalab
