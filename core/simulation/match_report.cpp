#include "core/simulation/match_report.h"

#include "core/classad/clauses.h"
#include "core/match/demand.h"
#include "core/match/names.h"
#include "core/simulation/simulation.h"

#include <algorithm>

namespace quotalab {
namespace {

class ObstacleFinder {
public:
    ObstacleFinder(const Market& market, BatchId batch)
        : m_market(market), m_job(market.catalogue.jobs[batch].ad),
          m_jobClauses(classad::clausesOf(names::requirements, m_job)) {}

    /// All that keeps the batch off this class of slots, each counted for one slot.
    std::vector<Obstacle> on(const SlotClass& slotClass) const {
        const Slot& slot = slotClass.likeness;
        Pairing pairing = m_market.pair(slot, &m_job);
        std::vector<Obstacle> found;
        const auto test = [&](Side side, const classad::Clause& clause) {
            const classad::Value value =
                side == Side::Job ? pairing.evaluateForJob(clause.expression) : pairing.evaluate(clause.expression);
            if (!value.isTrue()) {
                found.push_back({side, clause.attribute, clause.expression.text(), 1, 0, value.isUndefined() ? 1 : 0});
            }
        };
        for (const classad::Clause& clause : m_jobClauses) {
            test(Side::Job, clause);
        }
        for (const auto& clause :
             classad::clausesOf(names::requirements, m_market.catalogue.machines[slot.position.machineClass].ad)) {
            test(Side::Slot, clause);
        }
        if (!slotClass.facts.value().visible) {
            found.push_back(
                {Side::Slot, "NEGOTIATOR_SLOT_CONSTRAINT", m_market.settings.negotiator.slotConstraint->text(), 1});
        }
        if (found.empty() && !demandOn(slot, pairing, m_market.catalogue)) {
            found.push_back({Side::Slot, "resources", "enough GPUs, disk and so on for the request", 1});
        }
        return found;
    }

private:
    const Market& m_market;
    const classad::Ad& m_job;
    std::vector<classad::Clause> m_jobClauses;
};

} // namespace

MatchReport reportMatches(const Scenario& scenario, const Settings& settings, std::size_t batch) {
    const Simulation simulation(scenario, settings);
    const Market& market = simulation.market();
    market.moment.advanceTo(scenario.jobs[batch].submitAt);
    market.slotTable.refresh();

    const ObstacleFinder finder(market, BatchId(batch));
    MatchReport report;
    std::map<std::tuple<Side, std::string, std::string>, std::size_t> rows;
    for (const SlotClassId id : market.slotTable.classesInUse()) {
        const SlotClass& slotClass = market.slotTable[id];
        const auto count = static_cast<std::int64_t>(slotClass.count);
        const std::vector<Obstacle> obstacles = finder.on(slotClass);
        report.slotCount += count;
        report.matching += obstacles.empty() ? count : 0;
        report.matchingUnclaimed += obstacles.empty() && !slotClass.likeness.claim ? count : 0;
        for (const Obstacle& found : obstacles) {
            const auto [row, isNew] =
                rows.try_emplace({found.side, found.attribute, found.clause}, report.obstacles.size());
            if (isNew) {
                report.obstacles.push_back({found.side, found.attribute, found.clause});
            }
            Obstacle& total = report.obstacles[row->second];
            total.ruledOut += count;
            total.ruledOutAlone += obstacles.size() == 1 ? count : 0;
            total.undefinedOn += found.undefinedOn * count;
        }
    }
    std::ranges::stable_sort(report.obstacles, std::greater(), &Obstacle::ruledOut);
    return report;
}

} // namespace quotalab
