#include "core/negotiator/serving.h"

#include "core/negotiator/concurrency.h"
#include "core/negotiator/trace.h"

namespace quotalab {
namespace {

class Server {
public:
    Server(Cycle& cycle, const ServingTerms& terms, double& pie)
        : m_cycle(cycle), m_market(cycle.market), m_terms(terms), m_budgets(terms.budgets), m_pie(pie) {}

    AfterServing run() {
        const std::set<BatchId>& waiting = m_market.queues.waiting(m_terms.serving.submitter);
        const bool stopsAtFirstRefusal =
            !m_market.settings.negotiator.considerPreemption && !m_market.settings.negotiator.useSlotWeights;
        bool turnedAway = false;
        for (auto request = waiting.begin();;) {
            const bool overAllowance = m_budgets.all.spent >= m_budgets.all.allowance;
            if ((overAllowance && !m_terms.lenient) || m_budgets.all.spent >= m_terms.headroom) {
                return AfterServing::Keep;
            }
            if (request == waiting.end()) {
                return overAllowance || turnedAway ? AfterServing::Keep : AfterServing::Remove;
            }
            const BatchId batch = *request;
            if (const std::optional<Candidate> found = search(batch, overAllowance)) {
                match(batch, *found);
                request = waiting.lower_bound(batch);
                continue;
            }
            if (m_cycle.trace != nullptr && !overAllowance) {
                m_cycle.trace->refusals[batch] = refusalOf(batch);
            }
            if (m_limitedByAllowance && stopsAtFirstRefusal) {
                return AfterServing::Keep;
            }
            turnedAway |= m_limitedByAllowance;
            ++request;
        }
    }

private:
    Refusal refusalOf(BatchId batch) const {
        if (!m_cycle.concurrency.admits(m_market.catalogue.jobs[batch].claimant)) {
            return Refusal::ConcurrencyLimit;
        }
        return m_limitedByAllowance ? Refusal::Allowance : Refusal::NoOffer;
    }

    std::optional<Candidate> search(BatchId batch, bool rankOnly) {
        if (!m_cycle.concurrency.admits(m_market.catalogue.jobs[batch].claimant)) {
            return std::nullopt;
        }
        if (!m_candidates || m_builtFor != batch || m_builtRankOnly != rankOnly) {
            m_candidates.emplace(m_market, batch, m_budgets, rankOnly);
            m_builtFor = batch;
            m_builtRankOnly = rankOnly;
            m_limitedByAllowance = m_candidates->limitedByAllowance();
            return m_candidates->takeFirst();
        }
        std::optional<Candidate> found = m_candidates->takeAffordable(m_budgets);
        if (!found) {
            m_limitedByAllowance = m_candidates->limitedByAllowance();
        }
        return found;
    }

    void match(BatchId batch, const Candidate& candidate) {
        const Prospect& prospect = candidate.prospect;
        const SubmitterId submitter = m_terms.serving.submitter;
        const double slotRank = m_market.matcher.verdict(batch, prospect.slotClass).slotRank;
        Match& made =
            m_cycle.matches.emplace_back(Match{candidate.slot, batch, m_terms.serving, slotRank, prospect.cost});
        if (prospect.consumes) {
            made.consumed = m_market.matcher.portion(batch, candidate.slot);
            Slot rest = m_market.slotTable[candidate.slot];
            rest.resources -= *made.consumed;
            m_market.slotTable.update(candidate.slot, std::move(rest));
            m_candidates->offerAgain(candidate.slot);
            m_market.accountant.chargePart(submitter, prospect.cost);
        } else {
            // A partitionable slot is charged whole, whatever the job asks for, until the next reconciling.
            m_market.slotTable.withdraw(candidate.slot);
            --m_cycle.offersLeft;
            m_market.accountant.charge(candidate.slot, submitter, prospect.cost);
        }
        m_market.queues.take(batch, 1);
        m_cycle.concurrency.addMatch(m_market.catalogue.jobs[batch].claimant);
        m_budgets.all.spent += prospect.cost;
        if (prospect.ranks.kind == OfferKind::Unclaimed) {
            m_budgets.unclaimed.spent += prospect.cost;
        }
        m_pie -= prospect.cost;
    }

    Cycle& m_cycle;
    const Market& m_market;
    const ServingTerms& m_terms;
    Budgets m_budgets;
    double& m_pie;
    std::optional<Candidates> m_candidates;
    BatchId m_builtFor;
    bool m_builtRankOnly = false;
    /// As the last search that built candidates, or ran out of them, left it. As in HTCondor, a search that a
    /// concurrency limit stops reads it without setting it.
    bool m_limitedByAllowance = false;
};

} // namespace

AfterServing serve(Cycle& cycle, const ServingTerms& terms, double& pie) {
    cycle.market.moment.meter.tick();
    cycle.market.moment.serving = terms.serving;
    const AfterServing after = Server(cycle, terms, pie).run();
    cycle.market.moment.serving.reset();
    return after;
}

} // namespace quotalab
