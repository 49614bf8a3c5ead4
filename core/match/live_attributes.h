#pragma once

#include "core/match/cycle_figures.h"
#include "core/match/match_plan.h"

#include <span>

namespace quotalab {

/// All that the ads of a slot and a job are worked out from, at one moment.
struct AdSources {
    const Catalogue& catalogue;
    const MatchPlan& plan;
    double now = 0;
    const CycleFigures* cycle = nullptr; ///< It is null between cycles.
    const Slot& slot;
    RequestId request{}; ///< It is not valid where a slot is evaluated by itself.

    /// Whether the negotiator has added the holder's figures to the slot's ad.
    bool showsHolder() const { return cycle != nullptr && plan.settings.considerPreemption && slot.isClaimed(); }
    bool showsHolderGroup() const { return showsHolder() && cycle->previousQuotas.size() > 0; }
    /// Whether the negotiator has added the submitter's figures to the job's ad.
    bool showsSubmitter() const { return cycle != nullptr && cycle->serving.has_value(); }
    bool showsSubmitterGroup() const { return showsSubmitter() && plan.tree.hasGroups(); }

    SubmitterId holder() const { return catalogue.incumbentOf(slot); }
    GroupId holderGroup() const { return cycle->accountant.groupOf(holder()); }
    SubmitterId submitter() const { return cycle->serving->submitter; }
    GroupId submitterGroup() const { return cycle->accountant.groupOf(submitter()); }
    std::int64_t localTime() const { return catalogue.timestamp(now) + catalogue.utcOffset; }
};

/// An attribute whose value follows the simulation, and so is worked out when it is read.
struct LiveAttribute {
    classad::Name name;
    /// Its value depends on nothing but these and the slot's kind and state.
    Inputs inputs;
    /// It gives nothing where the ad has no such attribute now.
    classad::Binding (*read)(const AdSources&);
};

std::span<const LiveAttribute> liveSlotAttributes();
/// The negotiator adds these to the request of the submitter that it is serving.
std::span<const LiveAttribute> liveJobAttributes();

/// Each returns null if there is none of that name.
const LiveAttribute* findLiveSlotAttribute(const classad::Name& name);
const LiveAttribute* findLiveJobAttribute(const classad::Name& name);

} // namespace quotalab
