#include "core/survey/match_report.h"

#include "core/classad/clauses.h"
#include "core/match/names.h"
#include "core/survey/starting_pool.h"

#include <algorithm>

namespace quotalab {
namespace {

class ObstacleFinder {
public:
    ObstacleFinder(Matcher& matcher, BatchId batch)
        : m_matcher(matcher), m_request(matcher.catalogue().requestOf(batch, 0)),
          m_jobClauses(classad::clausesOf(names::requirements, matcher.catalogue().jobs[batch].ad)) {}

    /// Returns all that keeps the batch off this slot.
    std::vector<Obstacle> on(const Slot& slot) const {
        AdPair ads = m_matcher.pair(slot, m_request);
        std::vector<Obstacle> found;
        const auto test = [&](Side side, const classad::Clause& clause) {
            const classad::Value value =
                side == Side::Job ? ads.evaluateForJob(clause.expression) : ads.evaluate(clause.expression);
            if (!value.isTrue()) {
                found.push_back({side, clause.attribute, clause.expression.text(), 1, 0, value.isUndefined() ? 1 : 0});
            }
        };
        for (const classad::Clause& clause : m_jobClauses) {
            test(Side::Job, clause);
        }
        if (slot.isDraining) {
            const classad::Expression never(classad::Value::boolean(false));
            test(Side::Slot, {.attribute = "DEFRAG_DRAINING_START_EXPR",
                              .expression = m_matcher.plan().drainingStart.value_or(never)});
        } else {
            for (const auto& clause :
                 classad::clausesOf(names::requirements, m_matcher.catalogue().machineOf(slot).ad)) {
                test(Side::Slot, clause);
            }
        }
        if (!m_matcher.factsOf(slot).visible) {
            found.push_back(
                {Side::Slot, "NEGOTIATOR_SLOT_CONSTRAINT", m_matcher.plan().settings.slotConstraint->text(), 1});
        }
        if (found.empty() && !m_matcher.portion(m_request, slot)) {
            found.push_back({Side::Slot, "resources", "enough GPUs, disk and so on for the request", 1});
        }
        return found;
    }

private:
    Matcher& m_matcher;
    RequestId m_request;
    std::vector<classad::Clause> m_jobClauses;
};

} // namespace

MatchReport reportMatches(const Scenario& scenario, const Settings& settings, std::size_t batch) {
    StartingPool pool(scenario, settings);
    Matcher& matcher = pool.matcher;
    matcher.setTime(scenario.jobs[batch].submitAt);
    // One slot stands for all that no job can tell from it.
    std::vector<std::pair<const Slot*, std::int64_t>> samples;
    std::map<std::pair<std::uint64_t, bool>, std::size_t> places;
    for (const SlotId id : pool.state.startds.inPoolOrder()) {
        const Slot& slot = pool.state.startds[id];
        const auto [place, isNew] =
            places.try_emplace({matcher.classKeyOf(slot), matcher.factsOf(slot).visible}, samples.size());
        ++(isNew ? samples.emplace_back(&slot, 0) : samples[place->second]).second;
    }

    const ObstacleFinder finder(matcher, BatchId(batch));
    MatchReport report;
    std::map<std::tuple<Side, std::string, std::string>, std::size_t> rows;
    for (const auto& [slot, count] : samples) {
        const std::vector<Obstacle> obstacles = finder.on(*slot);
        report.slotCount += count;
        report.matching += obstacles.empty() ? count : 0;
        report.matchingUnclaimed += obstacles.empty() && !slot->isClaimed() ? count : 0;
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
