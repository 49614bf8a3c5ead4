#include "core/negotiator/serving.h"

namespace quotalab {
namespace {

class Server {
public:
    Server(Cycle& cycle, const ServingTerms& terms, double& pie)
        : m_cycle(cycle), m_catalogue(*cycle.plan.catalogue), m_terms(terms), m_limits(terms.limits), m_pie(pie) {}

    AfterServing run() {
        const NegotiatorSettings& settings = m_cycle.plan.settings;
        const bool stopsAtFirstRefusal = !settings.considerPreemption && !settings.useSlotWeights;
        const std::set<RequestId>& waiting = m_cycle.queues.waiting(m_terms.queue);
        bool turnedAway = false;
        for (auto next = waiting.begin();;) {
            const bool overLimit = m_limits.all.spent >= m_limits.all.limit;
            if ((overLimit && !(m_terms.lenient && hasClaimedOffers())) || m_limits.all.spent >= m_terms.headroom) {
                return AfterServing::Keep;
            }
            if (next == waiting.end() || !m_cycle.queues.hasRoom(m_terms.queue)) {
                return overLimit || turnedAway ? AfterServing::Keep : AfterServing::Remove;
            }
            const RequestId request = *next;
            m_cycle.matcher.meter().tick();
            if (!m_cycle.matcher.passesJobConstraint(request)) {
                ++next;
                continue;
            }
            if (const std::optional<Candidate> found = search(request, overLimit)) {
                match(request, *found);
                next = m_cycle.queues.idleJobs(request) > 0 ? next : waiting.lower_bound(request);
                continue;
            }
            if (m_wasLimited && stopsAtFirstRefusal) {
                return AfterServing::Keep;
            }
            turnedAway |= m_wasLimited;
            ++next;
        }
    }

private:
    bool hasClaimedOffers() const {
        return !m_cycle.slotAds.classes(true, true).empty() || !m_cycle.slotAds.classes(true, false).empty();
    }

    bool isWithinConcurrencyLimits(RequestId request) const {
        return !m_catalogue.queues[m_terms.queue].usesConcurrencyLimits ||
               m_cycle.concurrency.admits(m_catalogue.jobOf(request).claimant);
    }

    std::optional<Candidate> search(RequestId request, bool rankOnly) {
        if (!isWithinConcurrencyLimits(request)) {
            return std::nullopt;
        }
        const bool isFirst = m_searchedFor != request || m_searchedRankOnly != rankOnly;
        if (isFirst) {
            m_candidates.emplace(m_cycle, request, m_limits, rankOnly);
            m_searchedFor = request;
            m_searchedRankOnly = rankOnly;
            // Only a search that a concurrency limit stops can read the flag of one that succeeded.
            const bool affordsAll = m_limits.all.mayOvershoot() && m_limits.unclaimed.mayOvershoot();
            if (m_catalogue.queues[m_terms.queue].usesConcurrencyLimits && !affordsAll) {
                m_candidates->listAll();
            }
        }
        std::optional<Candidate> found = isFirst ? m_candidates->takeFirst() : m_candidates->takeAffordable(m_limits);
        if (isFirst || !found) {
            m_wasLimited = m_candidates->wereLimited();
        }
        return found;
    }

    void match(RequestId request, const Candidate& candidate) {
        Accountant& accountant = m_cycle.accountant;
        const SubmitterId submitter = m_terms.serving.submitter;
        if (m_cycle.plan.readsLiveUsage) {
            m_cycle.figures.remember(submitter);
            if (const SubmitterId loser = accountant.chargedFor(candidate.slot); loser.valid()) {
                m_cycle.figures.remember(loser);
            }
        }
        const Slot& ad = m_cycle.slotAds.classOf(candidate.slot).sample;
        const double slotRank = m_cycle.matcher.slotRank(request, ad).value_or(0);
        Match& made = m_cycle.matches.emplace_back(Match{candidate.slot, request, m_terms.serving,
                                                         m_cycle.plan.turnOf(m_terms.serving.negotiatingGroup),
                                                         slotRank, candidate.cost});
        made.isPartitionable = m_catalogue.isPartitionable(ad);
        made.kind = candidate.ranks.kind;
        made.freeCpus = ad.resources.cpus;
        if (candidate.victims) {
            made.victims = m_candidates->victimsOf(candidate);
        }
        if (candidate.consumes) {
            made.isConsumed = true;
            consume(request, candidate.slot);
            accountant.chargePart(submitter, candidate.cost);
        } else {
            // A partitionable slot is charged whole, whatever the job asks for, until the next reconciling.
            m_cycle.slotAds.withdraw(candidate.slot);
            accountant.chargeMatch(candidate.slot, submitter, candidate.cost);
        }
        m_cycle.queues.takeForSlot(request);
        m_cycle.concurrency.addMatch(m_catalogue.jobOf(request).claimant);
        m_limits.all.spent += candidate.cost;
        if (candidate.ranks.kind == OfferKind::Unclaimed) {
            m_limits.unclaimed.spent += candidate.cost;
        }
        m_pie -= candidate.cost;
    }

    /// Takes the job's part off the ad of a slot with a consumption policy, which stays on offer.
    void consume(RequestId request, SlotId slot) {
        m_candidates->listAll();
        Slot rest = m_cycle.slotAds.adOf(slot);
        // A demand that calls random() may not fit a second time.
        rest.resources -= m_cycle.matcher.consumption(request, rest).value_or(rest.resources);
        m_cycle.offerLists.clear();
        m_cycle.slotAds.update(slot, &rest, m_cycle.matcher);
        m_candidates->offerAgain(slot, rest);
    }

    Cycle& m_cycle;
    const Catalogue& m_catalogue;
    const ServingTerms& m_terms;
    SubmitterLimits m_limits;
    double& m_pie;
    std::optional<Candidates> m_candidates;
    RequestId m_searchedFor;
    bool m_searchedRankOnly = false;
    /// The last search that began, or ran out of candidates, left it so. As in HTCondor, a search that a concurrency
    /// limit stops reads it without setting it.
    bool m_wasLimited = false;
};

} // namespace

AfterServing serve(Cycle& cycle, const ServingTerms& terms, double& pie) {
    cycle.matcher.meter().tick();
    cycle.figures.serving = terms.serving;
    ++cycle.figures.servingNumber;
    const AfterServing after = Server(cycle, terms, pie).run();
    cycle.figures.serving.reset();
    return after;
}

} // namespace quotalab
