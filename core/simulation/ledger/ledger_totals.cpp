#include "core/simulation/ledger/ledger_totals.h"

namespace quotalab {
namespace {

constexpr double secondsInAnHour = 3600;

void addHours(Split& hours, const Split& amounts, Seconds length) {
    for (const auto [cause, amount] : amounts) {
        hours.add(cause, amount * length / secondsInAnHour);
    }
}

} // namespace

std::vector<std::string> resourceNamesOf(const Catalogue& catalogue) {
    std::vector<std::string> names{"Memory", "Disk"};
    for (const OtherResource& resource : catalogue.otherResources) {
        names.push_back(resource.amount.spelling());
    }
    names.emplace_back("cores");
    return names;
}

LedgerTotals::LedgerTotals(const Model& model, const Bookkeeper& bookkeeper)
    : m_bookkeeper(bookkeeper), m_warmUp(model.scenario().warmUp) {
    m_ledger.resources = resourceNamesOf(model.catalogue());
}

void LedgerTotals::add(Loss& loss, double amount, std::size_t cycle, Seconds length) const {
    constexpr double severePart = 0.2;
    loss.cycles = {loss.seconds > 0 ? loss.cycles.first : cycle, cycle};
    loss.hours += amount * length / secondsInAnHour;
    loss.seconds += length;
    loss.severeCycles += amount >= severePart * m_bookkeeper.entry().capacity ? 1 : 0;
}

void LedgerTotals::afterInterval(const State& state, Seconds length) {
    const LedgerEntry& entry = m_bookkeeper.entry();
    const std::size_t cycle = m_cycles++;
    for (const auto [cause, amount] : entry.unused) {
        Series& series = m_ledger.unusedSeries[cause];
        series.resize(cycle);
        series.push_back(amount);
    }
    if (state.now - length < m_warmUp) {
        m_ledger.firstCycle = m_cycles;
        return;
    }
    constexpr double idlingPart = 0.05;
    m_ledger.seconds += length;
    m_ledger.waitingSeconds += entry.jobsWait ? length : 0;
    m_ledger.idlingSeconds += entry.jobsWait && entry.used <= (1 - idlingPart) * entry.capacity ? length : 0;
    m_ledger.capacityHours += entry.capacity * length / secondsInAnHour;
    m_ledger.usedHours += entry.used * length / secondsInAnHour;
    m_ledger.unrequestedCoreHours += state.pool.schedds.unrequestedCores().sumUpTo(state.now) / secondsInAnHour;
    for (const auto [cause, amount] : entry.unused) {
        add(m_ledger.unused[cause], amount, cycle, length);
    }
    addGroups(cycle, length);
    addLostWork(state, cycle, length);
    for (const auto [submitter, cpus, smallerMatches] : m_bookkeeper.starving()) {
        const std::string& name = state.policy->catalogue().submitters[submitter];
        StarvedSubmitter& starved =
            m_ledger.starvedSubmitters.try_emplace(name, name, m_bookkeeper.rows().of(submitter), cpus).first->second;
        starved.smallerMatches += smallerMatches;
        add(starved.loss, static_cast<double>(cpus), cycle, length);
    }
}

void LedgerTotals::addGroups(std::size_t cycle, Seconds length) {
    const std::vector<GroupEntry>& entries = m_bookkeeper.entry().groups;
    m_ledger.groups.resize(entries.size());
    m_shortFor.resize(entries.size());
    for (std::size_t row = 0; row < entries.size(); ++row) {
        const GroupEntry& entry = entries[row];
        GroupLedger& group = m_ledger.groups[row];
        addHours(group.excess, entry.excess, length);
        addHours(group.unused, entry.unused, length);
        group.waitingSeconds += entry.due > 0 ? length : 0;
        group.dueHours += entry.due * length / secondsInAnHour;
        for (const auto [cause, amount] : entry.shortfall) {
            // Crumbs would stretch the cycles that a finding points to.
            if (amount > negligible) {
                add(group.shortfall[cause], amount, cycle, length);
            }
        }
        const bool isShort = entry.usage < wellBelow * entry.due - negligible;
        m_shortFor[row] = isShort ? m_shortFor[row] + length : 0;
        if (isShort) {
            group.shortSeconds += length;
            group.longestShortSeconds = std::max(group.longestShortSeconds, m_shortFor[row]);
            addHours(group.hoursWhileShort, entry.shortfall, length);
        }
    }
}

void LedgerTotals::addLostWork(const State& state, std::size_t cycle, Seconds length) {
    const Catalogue& catalogue = state.policy->catalogue();
    const bool isWeighted = state.policy->settings.negotiator.useSlotWeights;
    double all = 0;
    for (const QueueId queue : catalogue.queues.ids()) {
        const QueueTally& tally = state.pool.schedds.tally(queue);
        const double lost = isWeighted ? tally.lostWeightSeconds : tally.lostJobSeconds;
        m_ledger.groups[m_bookkeeper.rows().of(catalogue.queues[queue].submitter)].lostWorkHours +=
            lost / secondsInAnHour;
        all += lost;
    }
    if (all > 0) {
        add(m_ledger.lostWork, all / length, cycle, length);
    }
}

Ledger LedgerTotals::take(std::size_t groups) {
    m_ledger.groups.resize(groups);
    for (auto& [cause, series] : m_ledger.unusedSeries) {
        series.resize(m_cycles);
    }
    return std::move(m_ledger);
}

} // namespace quotalab
