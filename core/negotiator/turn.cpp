#include "core/negotiator/turn.h"

#include "core/negotiator/serving.h"

#include <algorithm>

namespace quotalab {
namespace {

enum class SpinKind { Floor, First, Later };

/// A pie spin is one pass over a list of submitters, each of which may take its slice of the pie:
///   submitter limit = max(0, worst / (priority * N) * whole - usage),  where N is the sum of worst / priority.
class PieSpin {
public:
    PieSpin(Cycle& cycle, const TurnTerms& terms, SpinKind kind)
        : m_cycle(cycle), m_accountant(cycle.accountant), m_terms(terms), m_kind(kind),
          m_preemption(cycle.plan.settings.considerPreemption), m_lenient(m_preemption && kind != SpinKind::Later),
          m_whole(std::min(cycle.pool.weight, terms.limit)) {}

    /// Returns whether it shrank the pie or removed a submitter, so that another spin may do more.
    bool run(SubmitterList& list) {
        if (groupIsFull()) {
            return false;
        }
        if (!m_preemption) {
            std::erase_if(list, [](const SubmitterAd* ad) { return ad->idleJobs <= 0; });
        }
        cutPie(list);
        if (!m_preemption && m_pie <= 0) {
            return false;
        }
        if (m_kind != SpinKind::Later) {
            sortByPriority(list);
        }
        const double wholePie = m_pie;
        for (const SubmitterAd*& ad : list) {
            if (groupIsFull()) {
                break;
            }
            if (visit(*ad) == AfterServing::Remove) {
                ad = nullptr;
            }
        }
        const auto removed = std::erase(list, nullptr);
        return m_pie < wholePie || removed > 0;
    }

private:
    bool groupIsFull() const {
        return m_terms.group.valid() && !m_lenient && m_accountant.usage(m_terms.group) >= m_terms.limit;
    }

    void cutPie(const SubmitterList& list) {
        if (m_terms.group.valid()) {
            // HTCondor does this in 32-bit floats.
            const float room =
                static_cast<float>(m_terms.limit) - static_cast<float>(m_accountant.usage(m_terms.group));
            m_room = std::max(0.0F, room);
        }
        for (const SubmitterAd* ad : list) {
            m_worst = std::max(m_worst, m_accountant.effectivePriority(ad->submitter));
        }
        // A submitter with jobs at several schedds has one slice, which each of its ads adds to the pie.
        const Catalogue& catalogue = *m_cycle.plan.catalogue;
        const bool hasOneAdEach = catalogue.queues.size() == catalogue.submitters.size();
        std::set<SubmitterId> counted;
        for (const SubmitterAd* ad : list) {
            if (hasOneAdEach || counted.insert(ad->submitter).second) {
                m_normaliser += m_worst / m_accountant.effectivePriority(ad->submitter);
            }
        }
        for (const SubmitterAd* ad : list) {
            m_pie += limitsOf(ad->submitter).all.limit;
        }
    }

    SubmitterLimits limitsOf(SubmitterId submitter) const {
        const double share = m_worst / (m_accountant.effectivePriority(submitter) * m_normaliser);
        const double limit = std::max(0.0, share * m_whole - m_accountant.usage(submitter));
        const double ofUnclaimed = std::min(limit, m_room);
        return {{m_preemption ? limit : ofUnclaimed}, {ofUnclaimed}};
    }

    /// Puts the best priority first, then the most starved, and then keeps scenario order.
    void sortByPriority(SubmitterList& list) const {
        const auto fed = [this](SubmitterId submitter) {
            const double usage = m_accountant.usage(submitter);
            const double due = usage + limitsOf(submitter).all.limit;
            return due > 0 ? usage / due : std::numeric_limits<float>::max();
        };
        std::ranges::sort(list, [&](const SubmitterAd* left, const SubmitterAd* right) {
            const double leftPriority = m_accountant.effectivePriority(left->submitter);
            const double rightPriority = m_accountant.effectivePriority(right->submitter);
            if (leftPriority != rightPriority) {
                return leftPriority < rightPriority;
            }
            return std::tuple(fed(left->submitter), left->tieBreak, left->queue) <
                   std::tuple(fed(right->submitter), right->tieBreak, right->queue);
        });
    }

    AfterServing visit(const SubmitterAd& ad) {
        if (ad.idleJobs <= 0) {
            return AfterServing::Remove;
        }
        const Account& account = m_accountant.account(ad.submitter);
        SubmitterLimits limits = limitsOf(ad.submitter);
        double& limit = limits.all.limit;
        if (m_kind == SpinKind::Floor) {
            limit = std::min(limit, account.floor);
        }
        limit = std::min(limit, m_pie);

        const double lightest = m_cycle.pool.lightest;
        if (m_kind == SpinKind::Later && (limit < lightest || m_pie < lightest)) {
            return AfterServing::Keep;
        }
        const double headroom = account.ceiling < 0 ? std::numeric_limits<double>::infinity()
                                                    : std::max(0.0, account.ceiling - std::trunc(account.usage));
        if (headroom == 0 || headroom < lightest) {
            return AfterServing::Remove;
        }
        const Serving serving{ad.submitter, m_terms.group.valid() ? m_terms.group : GroupTree::root,
                              m_terms.autoregroup};
        return serve(m_cycle, {ad.queue, serving, limits, headroom, m_lenient}, m_pie);
    }

    Cycle& m_cycle;
    const Accountant& m_accountant;
    const TurnTerms& m_terms;
    SpinKind m_kind;
    bool m_preemption;
    /// With preemption on, a first spin goes on past the limit, for slots whose Rank prefers a newcomer.
    bool m_lenient;
    double m_whole;
    double m_room = std::numeric_limits<double>::infinity();
    double m_worst = 0;
    double m_normaliser = 0;
    double m_pie = 0;
};

} // namespace

void takeTurn(Cycle& cycle, SubmitterList& list, const TurnTerms& terms) {
    if (!cycle.hasOffers()) {
        return;
    }
    cycle.matcher.meter().enter(Phase::Matching);
    SubmitterList belowFloor;
    std::ranges::copy_if(list, std::back_inserter(belowFloor), [&](const SubmitterAd* ad) {
        const Account& account = cycle.accountant.account(ad->submitter);
        return account.floor > account.usage && cycle.plan.settings.hasFloors;
    });
    if (!belowFloor.empty()) {
        PieSpin(cycle, terms, SpinKind::Floor).run(belowFloor);
    }
    SpinKind kind = SpinKind::First;
    while (PieSpin(cycle, terms, kind).run(list) && !list.empty() && cycle.hasOffers()) {
        kind = SpinKind::Later;
    }
    cycle.matcher.meter().enter(Phase::Allocating);
}

} // namespace quotalab
