#include "core/match/matcher.h"

#include "core/match/demand.h"
#include "core/match/names.h"

#include <bit>

namespace quotalab {
namespace {

/// Bounds the memory that verdicts take where nearly every slot and job is a class of its own.
constexpr std::size_t mostMemos = std::size_t{1} << 19U;

std::optional<double> numberIn(const classad::Value& value) {
    const std::optional<double> number = value.number();
    return number && !std::isnan(*number) ? number : std::nullopt;
}

float knobRank(Pairing& pairing, const std::optional<classad::Expression>& knob) {
    const std::optional<double> rank = knob ? numberIn(pairing.evaluate(*knob)) : std::nullopt;
    return rank ? static_cast<float>(*rank) : lowestRank;
}

} // namespace

Matcher::Matcher(const Catalogue& catalogue, const Settings& settings, const Classifier& classifier,
                 const SlotTable& slotTable, Moment& moment)
    : m_catalogue(catalogue), m_settings(settings), m_classifier(classifier), m_slots(slotTable), m_moment(moment) {
    forget();
}

void Matcher::forget() {
    m_memory = Table<JobClassId, JobClassMemory>(m_classifier.jobClassCount());
    m_memos.clear();
    m_memosAJobClass = 0;
    for (const BatchId batch : m_catalogue.jobs.ids()) {
        if (m_classifier.keepsResults()) {
            m_memory[m_classifier.classOf(batch)].leastRequest = leastRequestOf(m_catalogue.jobs[batch].ad);
        }
    }
}

Pairing Matcher::pair(BatchId batch, const Slot& slot) {
    m_moment.meter.countEvaluation();
    return {slot, &m_catalogue.jobs[batch].ad, m_catalogue, m_settings, m_moment};
}

Lifetime Matcher::keptFor(const Pairing& pairing) const {
    return m_classifier.keepsResults() ? pairing.lifetime() : Lifetime::Once;
}

Matcher::Memo& Matcher::memo(BatchId batch, SlotClassId slotClass) {
    if (slotClass.index() >= m_memosAJobClass) {
        // An odd number, so that where the table wraps around, the job classes start at different places.
        m_memosAJobClass = 2 * slotClass.index() + 1;
        m_memos.resize(std::min(std::bit_ceil(m_memory.size() * m_memosAJobClass), mostMemos));
    }
    const JobClassId jobClass = m_classifier.classOf(batch);
    Memo& memo = m_memos[(jobClass.index() * m_memosAJobClass + slotClass.index()) & (m_memos.size() - 1)];
    if (memo.generation != m_slots[slotClass].generation || memo.jobClass != jobClass) {
        memo = {.generation = m_slots[slotClass].generation, .jobClass = jobClass, .verdict{}, .mayPreempt{}};
    }
    return memo;
}

const Cached<Verdict>& Matcher::cachedVerdict(BatchId batch, SlotClassId slotClass) {
    Cached<Verdict>& cached = memo(batch, slotClass).verdict;
    if (!cached.holds(m_moment)) {
        const Slot& likeness = m_slots[slotClass].likeness;
        Pairing pairing = pair(batch, likeness);
        const Verdict fresh = judge(pairing, likeness);
        cached.set(fresh, keptFor(pairing), m_moment);
    }
    return cached;
}

/// Most of a busy pool's partitionable slots are, each in its own way, so this spares most evaluations.
bool Matcher::isTooSmall(const Slot& slot, const Resources& leastRequest) const {
    return (slot.resources.cpus < leastRequest.cpus || slot.resources.memory < leastRequest.memory) &&
           m_catalogue.kindOf(slot) == SlotKind::Partitionable;
}

Verdict Matcher::verdict(BatchId batch, SlotClassId slotClass) {
    if (isTooSmall(m_slots[slotClass].likeness, m_memory[m_classifier.classOf(batch)].leastRequest)) {
        return {};
    }
    return cachedVerdict(batch, slotClass).value();
}

Verdict Matcher::judge(Pairing& pairing, const Slot& slot) const {
    Verdict verdict;
    if (!pairing.ofJob(names::requirements).isTrue() || !pairing.ofSlot(names::requirements).isTrue()) {
        return verdict;
    }
    const std::optional<Resources> demand = demandOn(slot, pairing, m_catalogue);
    if (!demand) {
        return verdict;
    }
    verdict.matches = true;
    const std::optional<double> slotRank = numberIn(pairing.ofSlot(names::rank));
    verdict.slotRank = slotRank.value_or(0);

    if (slot.claim) {
        const bool preferred = slotRank && *slotRank > slot.claim->currentRank;
        const bool asGood = slotRank && *slotRank >= slot.claim->currentRank;
        verdict.ranks.kind = preferred ? OfferKind::PreemptByRank : OfferKind::PreemptByPriority;
        if (preferred ? !m_classifier.mayPreempt() : !(asGood && m_classifier.mayPreemptByPriority())) {
            return verdict;
        }
    } else if (m_catalogue.kindOf(slot) == SlotKind::Consumption) {
        Slot after = slot;
        after.resources -= *demand;
        Lifetime lifetime = Lifetime::Run;
        verdict.consumptionCost = m_slots.evaluateFacts(slot, lifetime).advertisedWeight -
                                  m_slots.evaluateFacts(after, lifetime).advertisedWeight;
        pairing.shorten(lifetime);
    }
    verdict.obtainable = true;
    verdict.ranks.preJob = knobRank(pairing, m_settings.negotiator.preJobRank);
    verdict.ranks.job = numberIn(pairing.ofJob(names::rank)).value_or(0);
    verdict.ranks.postJob = knobRank(pairing, m_settings.negotiator.postJobRank);
    return verdict;
}

std::optional<Prospect> Matcher::prospect(BatchId batch, SlotClassId slotClass) {
    Lifetime unused = Lifetime::Run;
    return prospect(batch, slotClass, unused);
}

std::optional<Prospect> Matcher::prospect(BatchId batch, SlotClassId slotClass, Lifetime& lifetime) {
    const SlotFacts& facts = m_slots[slotClass].facts.value();
    if (!facts.visible) {
        return std::nullopt;
    }
    const Cached<Verdict>& cached = cachedVerdict(batch, slotClass);
    lifetime = std::max(lifetime, cached.lifetime());
    const Verdict& found = cached.value();
    if (!found.obtainable) {
        return std::nullopt;
    }
    return Prospect{slotClass, found.ranks, found.consumptionCost.value_or(facts.weight),
                    found.consumptionCost.has_value()};
}

const Matcher::Shortlist& Matcher::shortlist(BatchId batch) {
    JobClassMemory& memory = m_memory[m_classifier.classOf(batch)];
    if (memory.shortlistRevision == m_slots.revision() && memory.shortlist.holds(m_moment)) {
        return memory.shortlist.value();
    }
    Shortlist list;
    Lifetime lifetime = Lifetime::Run;
    for (const SlotClassId slotClass : m_slots.classesOnOffer()) {
        if (m_slots[slotClass].offers.empty() || isTooSmall(m_slots[slotClass].likeness, memory.leastRequest)) {
            continue;
        }
        if (const auto found = prospect(batch, slotClass, lifetime)) {
            list.all.push_back(*found);
            if (found->ranks.kind == OfferKind::PreemptByRank) {
                list.byRank.push_back(*found);
            }
        }
    }
    memory.shortlist.set(std::move(list), lifetime, m_moment);
    memory.shortlistRevision = m_slots.revision();
    return memory.shortlist.value();
}

const std::vector<Prospect>& Matcher::prospects(BatchId batch) {
    return shortlist(batch).all;
}

const std::vector<Prospect>& Matcher::prospectsByRank(BatchId batch) {
    return shortlist(batch).byRank;
}

bool Matcher::mayPreemptByPriority(BatchId batch, SlotClassId slotClass) {
    if (!m_settings.negotiator.preemptionRequirements) {
        return true;
    }
    Cached<bool>& cached = memo(batch, slotClass).mayPreempt;
    if (!cached.holds(m_moment)) {
        Pairing pairing = pair(batch, m_slots[slotClass].likeness);
        const classad::Value allowed = pairing.evaluate(*m_settings.negotiator.preemptionRequirements);
        // Unlike in Requirements, a number does not count as true here.
        cached.set(allowed.type() == classad::Value::Type::Boolean && allowed.isTrue(), keptFor(pairing), m_moment);
    }
    return cached.value();
}

float Matcher::preemptionRank(BatchId batch, SlotId slot) {
    Pairing pairing = pair(batch, m_slots[slot]);
    return knobRank(pairing, m_settings.negotiator.preemptionRank);
}

Resources Matcher::portion(BatchId batch, SlotId slot) {
    Pairing pairing = pair(batch, m_slots[slot]);
    // A demand that calls random() may not fit a second time.
    return demandOn(m_slots[slot], pairing, m_catalogue).value_or(m_slots[slot].resources);
}

} // namespace quotalab
