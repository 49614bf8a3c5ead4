#pragma once

#include "core/base/id_set.h"
#include "core/match/classifier.h"
#include "core/match/pool_totals.h"

#include <map>
#include <unordered_map>
#include <utility>

namespace quotalab {

/// What can be said of a slot without a job.
struct SlotFacts {
    double advertisedWeight = 1; ///< Its SlotWeight.
    double weight = 1;           ///< What the negotiator counts: the same, or 1 without slot weights.
    bool visible = true;         ///< It passes NEGOTIATOR_SLOT_CONSTRAINT.
    bool inPoolSize = true;      ///< It passes NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT.
};

/// A weight that is negative or no number counts as 1.
double usableWeight(const classad::Value& weight);

/// Slots that no expression can tell apart.
struct SlotClass {
    Slot likeness;
    /// Never the same for two classes, though their ids are reused. 0 while the id is free.
    std::uint64_t generation = 0;
    Cached<SlotFacts> facts;
    std::size_t count = 0;
    /// The members that have not been matched in this cycle. Not kept for claimed slots that cannot be preempted.
    std::map<PoolPosition, SlotId> offers;
};

/// The pool's slots, filed by class. Changing a slot costs the same however large the pool is.
class SlotTable {
public:
    /// All must outlive it.
    SlotTable(const Catalogue& catalogue, const Settings& settings, const Classifier& classifier, Moment& moment);

    /// Adds an unclaimed machine after the last of its class.
    SlotId addMachine(MachineClassId machineClass);
    /// The machine must have no dynamic slots left.
    void removeLastMachine(MachineClassId machineClass);
    /// Adds a claimed slot. Neither this nor removing it changes what its parent has left.
    SlotId addDynamic(SlotId parent, Slot slot);
    void removeDynamic(SlotId id);
    /// Changes all but its position, and puts it back on offer.
    void update(SlotId id, Slot slot);
    /// Takes it off the offers until its next update.
    void withdraw(SlotId id);

    const Slot& operator[](SlotId id) const { return m_slots[id].slot; }
    bool exists(SlotId id) const { return m_slots[id].slotClass.valid(); }
    SlotClassId classOf(SlotId id) const { return m_slots[id].slotClass; }
    const SlotFacts& factsOf(SlotId id) const { return m_classes[classOf(id)].facts.value(); }
    SlotId parentOf(SlotId dynamic) const;
    const std::vector<SlotId>& machinesOf(MachineClassId machineClass) const { return m_machines[machineClass]; }
    const std::vector<SlotId>& dynamicSlotsOf(SlotId parent) const { return m_slots[parent].dynamicSlots; }

    const SlotClass& operator[](SlotClassId id) const { return m_classes[id]; }
    /// Every class that has members, and some that have lost them since the last refresh().
    const std::vector<SlotClassId>& classesInUse() const { return m_inUse.members(); }
    /// Those of them that are unclaimed, or might be preempted.
    const std::vector<SlotClassId>& classesOnOffer() const { return m_onOffer.members(); }
    const PoolTotals& totals() const { return m_totals; }
    /// Changes whenever a class that had no offers gains one, or the facts may have changed.
    std::uint64_t revision() const { return m_revision; }

    /// After the settings and the classifier have changed: files every slot afresh. `newIds` gives each group of the
    /// old tree its id in the new one.
    void reclassify(const Table<GroupId, GroupId>& newIds);

    /// Before a cycle: evaluates the facts that have lapsed, and forgets classes that have emptied.
    void refresh();
    /// Makes takeChanged() give every slot.
    void markAllChanged();
    /// The slots that came, went or changed since the last call, some of them twice.
    std::vector<SlotId> takeChanged();

    /// While this holds, a sum of weights is exact in any order, and a slot's weight changes only with the slot.
    bool weightsAreSimple() const { return m_weightsAreWhole && !m_factsCanLapse; }

    /// Of a slot that need not be in the table. Shortens `lifetime` to theirs.
    SlotFacts evaluateFacts(const Slot& slot, Lifetime& lifetime) const;

    template <typename Visit>
    void forEachInPoolOrder(Visit visit) const {
        for (const auto& machines : m_machines) {
            for (const SlotId machine : machines) {
                visit(machine);
                for (const SlotId dynamic : dynamicSlotsOf(machine)) {
                    visit(dynamic);
                }
            }
        }
    }

private:
    struct Entry {
        Slot slot;
        SlotClassId slotClass{}; ///< Not valid while the id is free.
        std::vector<SlotId> dynamicSlots{};
        std::uint32_t dynamicSlotsMade = 0;
    };

    SlotId add(Slot slot);
    void remove(SlotId id);
    void file(SlotId id);
    void unfile(SlotId id);
    bool isOffered(const Slot& slot) const { return !slot.claim || m_classifier.mayPreempt(); }
    void list(SlotClassId id);
    void unlist(SlotClassId id);
    void addToTotals(const SlotClass& slotClass, std::int64_t members);
    SlotClassId classFor(Slot likeness);
    void refreshFacts(SlotClass& slotClass);
    void forgetListing();
    void forgetEmptyClasses();

    const Catalogue& m_catalogue;
    const Settings& m_settings;
    const Classifier& m_classifier;
    Moment& m_moment;

    Table<SlotId, Entry> m_slots;
    std::vector<SlotId> m_freeSlots;
    Table<MachineClassId, std::vector<SlotId>> m_machines;
    std::vector<SlotId> m_changed;
    std::vector<SlotId> m_removed;

    Table<SlotClassId, SlotClass> m_classes;
    std::vector<SlotClassId> m_freeClasses;
    std::unordered_map<Slot, SlotClassId, Slot::Hash> m_byLikeness;
    IdSet<SlotClassId> m_inUse;
    IdSet<SlotClassId> m_onOffer;
    std::vector<SlotClassId> m_emptied;
    PoolTotals m_totals;
    std::uint64_t m_generations = 0;
    std::uint64_t m_revision = 1;
    bool m_weightsAreWhole = true;
    bool m_factsCanLapse = false;
};

} // namespace quotalab
