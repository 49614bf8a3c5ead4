#include "core/match/matcher.h"

#include "core/match/names.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

/// A memo holds this for a value that is no number.
constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

/// It stands in where an expression is known to read nothing of the slot.
const Slot anySlot{.position = {MachineClassId(0)}};

/// The slot's own Consumption attributes override the usual amounts.
void applyConsumptionPolicy(Resources& amounts, AdPair& ads, const Catalogue& catalogue) {
    const auto apply = [&](std::int64_t& amount, const classad::Name& name) {
        if (const classad::Value value = ads.ofSlot(name); value.number()) {
            amount = requestedAmount(value);
        }
    };
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        apply(amounts.*standardResources[resource], names::consumptions[resource]);
    }
    for (std::size_t other = 0; other < amounts.others.size(); ++other) {
        apply(amounts.others[other], catalogue.otherResources[other].consumption);
    }
}

/// The slot must not have a consumption policy.
bool holdsRequest(const Slot& slot, SlotKind kind, const Resources& request) {
    // On a static slot, cores, memory and disk are left to the two Requirements, which a site may have relaxed.
    return kind == SlotKind::Static ? std::ranges::equal(slot.resources.others, request.others, std::greater_equal())
                                    : slot.resources.holds(request) && !request.isNothing();
}

/// Returns what a slot's consumption policy takes for a request that has been rounded, if the slot holds that.
std::optional<Resources> consumedBy(Resources amounts, AdPair& ads, const Slot& slot, const Catalogue& catalogue) {
    applyConsumptionPolicy(amounts, ads, catalogue);
    return slot.resources.holds(amounts) && !amounts.isNothing() ? std::optional(std::move(amounts)) : std::nullopt;
}

/// Applies MODIFY_REQUEST_EXPR_REQUESTCPUS and its two siblings.
Resources modified(Resources request, AdPair& ads, const StartdSettings& startd) {
    if (startd.modifiesRequestsByDefault) {
        return roundedUp(std::move(request));
    }
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        const auto& knob = startd.modifyRequest[resource];
        if (const std::optional<double> amount = knob ? ads.evaluateForJob(*knob).number() : std::nullopt) {
            request.*standardResources[resource] = requestedAmount(classad::Value::real(std::trunc(*amount)));
        }
    }
    request.cpus = std::max<std::int64_t>(request.cpus, 1);
    return request;
}

} // namespace

double usableWeight(const classad::Value& weight) {
    const double number = weight.number().value_or(1);
    return number >= 0 && std::isfinite(number) ? number : 1;
}

bool isWholeWeight(double weight) {
    constexpr double heaviest = 1e9;
    return weight <= heaviest && weight == static_cast<double>(static_cast<std::int64_t>(weight));
}

std::int64_t requestedAmount(const classad::Value& request) {
    const double number = request.number().value_or(0);
    return number > 0 ? static_cast<std::int64_t>(std::ceil(std::min(number, 1e18))) : 0;
}

Matcher::Matcher(const MatchPlan& plan, Meter& meter) : m_plan(plan), m_catalogue(*plan.catalogue), m_meter(meter) {
    while (m_preemptionClauses.size() < plan.preemption.all.size()) {
        m_preemptionClauses.push_back(newMemo());
    }
}

double Matcher::weightOf(const Slot& slot) {
    return recall(m_weight, slot, {}, [](AdPair& ads) { return usableWeight(ads.ofSlot(names::slotWeight)); });
}

bool Matcher::passes(Memo& memo, const std::optional<classad::Expression>& constraint, const Slot& slot) {
    return !constraint || recall(memo, slot, {}, [&](AdPair& ads) { return ads.evaluate(*constraint).isTrue(); }) != 0;
}

SlotFacts Matcher::factsOf(const Slot& slot) {
    // They are evaluated on the ad as the startd sends it, without the negotiator's figures.
    const CycleFigures* cycle = std::exchange(m_cycle, nullptr);
    const double weight = weightOf(slot);
    const SlotFacts facts{.weight = m_plan.settings.useSlotWeights ? weight : 1,
                          .visible = passes(m_visible, m_plan.settings.slotConstraint, slot),
                          .inPoolSize = passes(m_inPoolSize, m_plan.settings.poolSizeConstraint, slot)};
    m_cycle = cycle;
    return facts;
}

bool Matcher::factsMayLapse() const {
    constexpr Inputs lapsing = inputs::ofChanceOrClock;
    return m_weight.hasRead(lapsing) || m_visible.hasRead(lapsing) || m_inPoolSize.hasRead(lapsing);
}

std::uint64_t Matcher::classKeyOf(const Slot& slot) const {
    return fingerprintOf(m_plan.classInputs, {m_catalogue, m_plan, 0, nullptr, slot});
}

Matching Matcher::match(RequestId request, const Slot& slot) {
    const JobTemplate& job = m_catalogue.jobOf(request);
    const SplitRequirements& ofSlot = m_plan.machineOf(slot).requirements;
    const SlotKind kind = m_catalogue.kindOf(slot);
    if (m_plan.isPlain() || !job.hasFixedSize || kind == SlotKind::Consumption || slot.isDraining ||
        (ofSlot.mustHold & ~job.numericRequests).any()) {
        return matchesWhole(request, slot) ? Matching::Yes : Matching::NotThisRequest;
    }
    const SplitRequirements& ofJob = m_plan.autocluster(request).requirements;
    const Resources& size = m_catalogue.requests[request].size;
    const StandardResourceSet mustHold = ofSlot.mustHold | ofJob.mustHold;
    const StandardResourceSet mustBeLeft = ofSlot.mustBeLeft | ofJob.mustBeLeft;
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        const std::int64_t amount = slot.resources.*standardResources[resource];
        if ((mustHold[resource] && amount < size.*standardResources[resource]) ||
            (mustBeLeft[resource] && amount <= 0)) {
            return Matching::NotThisRequest;
        }
    }
    if (!holdsRequest(slot, kind, size)) {
        return Matching::NotThisRequest;
    }
    const auto restHolds = [&](AdPair& ads) {
        ads.alsoRead(Input::JobAd | Input::MachineAd);
        return std::ranges::all_of(ofJob.rest, [&](const auto& each) { return ads.evaluateForJob(each).isTrue(); }) &&
               std::ranges::all_of(ofSlot.rest, [&](const auto& each) { return ads.evaluate(each).isTrue(); });
    };
    const bool isAccepted =
        (ofJob.rest.empty() && ofSlot.rest.empty()) || recall(m_requirements, slot, request, restHolds) != 0;
    return isAccepted ? Matching::Yes : Matching::NotThisLane;
}

bool Matcher::matchesWhole(RequestId request, const Slot& slot) {
    const auto slotAccepts = [&](AdPair& ads) {
        return slot.isDraining ? m_plan.drainingStart && ads.evaluate(*m_plan.drainingStart).isTrue()
                               : ads.ofSlot(names::requirements).isTrue();
    };
    return recall(m_wholeRequirements, slot, request, [&](AdPair& ads) {
               return ads.ofJob(names::requirements).isTrue() && slotAccepts(ads) && holdsEnough(ads, request, slot);
           }) != 0;
}

Resources Matcher::requestIn(AdPair& ads, RequestId request) const {
    if (m_catalogue.jobOf(request).hasFixedSize && !m_plan.isPlain()) {
        return m_catalogue.requests[request].size;
    }
    Resources asked;
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        asked.*standardResources[resource] = requestedAmount(ads.ofJob(names::requests[resource]));
    }
    for (const OtherResource& resource : m_catalogue.otherResources) {
        asked.others.push_back(requestedAmount(ads.ofJob(resource.request)));
    }
    return asked;
}

bool Matcher::holdsEnough(AdPair& ads, RequestId request, const Slot& slot) const {
    ads.alsoRead(inputs::ofSlotSize | inputs::ofRequestSize | Input::JobAd);
    const SlotKind kind = m_catalogue.kindOf(slot);
    return kind == SlotKind::Consumption
               ? consumedBy(roundedUp(requestIn(ads, request)), ads, slot, m_catalogue).has_value()
               : holdsRequest(slot, kind, requestIn(ads, request));
}

std::optional<Resources> Matcher::portion(RequestId request, const Slot& slot) const {
    AdPair ads = pair(slot, request);
    const SlotKind kind = m_catalogue.kindOf(slot);
    Resources asked = requestIn(ads, request);
    // Where the modified request does not fit, the startd goes back to the job's own.
    if (kind == SlotKind::Consumption) {
        const auto consumed = consumedBy(modified(asked, ads, m_plan.startd), ads, slot, m_catalogue);
        return consumed ? consumed : consumedBy(roundedUp(asked), ads, slot, m_catalogue);
    }
    if (!holdsRequest(slot, kind, asked)) {
        return std::nullopt;
    }
    if (kind == SlotKind::Static) {
        return slot.resources;
    }
    Resources carved = modified(asked, ads, m_plan.startd);
    return slot.resources.holds(carved) ? std::move(carved) : std::move(asked);
}

std::optional<Resources> Matcher::consumption(RequestId request, const Slot& slot) const {
    AdPair ads = pair(slot, request);
    return consumedBy(roundedUp(requestIn(ads, request)), ads, slot, m_catalogue);
}

double Matcher::consumptionCost(RequestId request, const Slot& slot) {
    Slot after = slot;
    after.resources -= consumption(request, slot).value_or(slot.resources);
    return weightOf(slot) - weightOf(after);
}

bool Matcher::passesJobConstraint(RequestId request) {
    const std::optional<classad::Expression>& constraint = m_plan.settings.jobConstraint;
    if (!constraint || m_catalogue.machines.size() == 0) {
        return true;
    }
    // The schedd evaluates it, and so without the negotiator's figures.
    const CycleFigures* cycle = std::exchange(m_cycle, nullptr);
    const double passes = recall(m_jobConstraint, anySlot, request,
                                 [&](AdPair& ads) { return ads.evaluateForJobAlone(*constraint).isTrue(); });
    m_cycle = cycle;
    return passes != 0;
}

std::optional<double> Matcher::slotRank(RequestId request, const Slot& slot) {
    if (const std::optional<double>& constant = m_plan.machineOf(slot).constantRank; constant && !m_plan.isPlain()) {
        return constant;
    }
    const double rank = recall(m_slotRank, slot, request,
                               [](AdPair& ads) { return ads.ofSlot(names::rank).number().value_or(noNumber); });
    return std::isnan(rank) ? std::nullopt : std::optional(rank);
}

std::optional<OfferKind> Matcher::offerKind(RequestId request, const Slot& slot) {
    if (!slot.isClaimed()) {
        return OfferKind::Unclaimed;
    }
    const std::optional<double> rank = slotRank(request, slot);
    if (!rank || *rank < slot.claim.currentRank) {
        return std::nullopt;
    }
    return *rank > slot.claim.currentRank ? OfferKind::PreemptByRank : OfferKind::PreemptByPriority;
}

float Matcher::knobRank(Memo& memo, const std::optional<classad::Expression>& knob, RequestId request,
                        const Slot& slot) {
    const auto evaluate = [&](AdPair& ads) { return ads.evaluate(*knob).number().value_or(noNumber); };
    const double rank = knob ? recall(memo, slot, request, evaluate) : noNumber;
    return std::isnan(rank) ? lowestRank : static_cast<float>(rank);
}

OfferRanks Matcher::ranks(RequestId request, const Slot& slot, OfferKind kind) {
    const std::optional<double>& constant = m_plan.autocluster(request).constantRank;
    const auto evaluate = [](AdPair& ads) { return ads.ofJob(names::rank).number().value_or(0); };
    const double jobRank = constant && !m_plan.isPlain() ? *constant : recall(m_jobRank, slot, request, evaluate);
    return {.preJob = knobRank(m_preJobRank, m_plan.settings.preJobRank, request, slot),
            .job = std::isnan(jobRank) ? 0 : jobRank,
            .postJob = knobRank(m_postJobRank, m_plan.settings.postJobRank, request, slot),
            .kind = kind};
}

float Matcher::preemptionRank(RequestId request, const Slot& slot) {
    return knobRank(m_preemptionRank, m_plan.settings.preemptionRank, request, slot);
}

bool Matcher::allowsPreemptionAtAll(RequestId request) {
    return allowsPreemption(m_plan.preemption.perSearch, request, anySlot);
}

bool Matcher::allowsPreemption(RequestId request, const Slot& slot) {
    for (std::size_t clause = 0; clause < m_plan.preemption.all.size(); ++clause) {
        if (!holds(clause, request, slot)) {
            return false;
        }
    }
    return true;
}

double Matcher::thresholdLevelOf(const Slot& slot) {
    const auto& threshold = m_plan.preemption.threshold;
    const auto evaluate = [&](AdPair& ads) { return ads.evaluate(threshold->ofSlot).number().value_or(noNumber); };
    const double level = threshold ? threshold->sign * recall(m_thresholdLevel, slot, {}, evaluate) : noNumber;
    return std::isnan(level) ? std::numeric_limits<double>::infinity() : level;
}

double Matcher::thresholdOf(RequestId request) {
    const auto& threshold = m_plan.preemption.threshold;
    const auto evaluate = [&](AdPair& ads) { return ads.evaluate(threshold->ofJob).number().value_or(noNumber); };
    const double level = threshold ? threshold->sign * recall(m_threshold, anySlot, request, evaluate) : noNumber;
    return std::isnan(level) ? -std::numeric_limits<double>::infinity() : level;
}

bool Matcher::holds(std::size_t preemptionClause, RequestId request, const Slot& slot) {
    const std::vector<classad::Expression>& all = m_plan.preemption.all;
    const auto evaluate = [&](AdPair& ads) {
        const classad::Value value = ads.evaluate(all[preemptionClause]);
        // Unlike in Requirements, a number counts as true only once && has made a boolean of it.
        return value.isTrue() && (all.size() > 1 || value.type() == classad::Value::Type::Boolean);
    };
    return recall(m_preemptionClauses[preemptionClause], slot, request, evaluate) != 0;
}

} // namespace quotalab
