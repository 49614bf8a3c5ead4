#pragma once

#include "core/findings/findings.h"
#include "core/prose/prose.h"
#include "core/quota/quotas.h"
#include "core/survey/machine_fits.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace quotalab::detect {

/// A smaller part of a group's share, or of the pool, is too little to matter.
inline constexpr double mattersToGroup = 0.05;
inline constexpr double mattersToPool = 0.02;
/// Below this part of its fair share, a group is short.
inline constexpr double wellBelow = 0.8;

/// A config period is the cycles of a run in which one config was in force, with the tree of that config.
class ConfigPeriod {
public:
    /// The arguments must outlive it.
    ConfigPeriod(const Scenario& scenario, const Result& result, const Settings& settings, CycleSpan span,
                 const Progress& progress);

    const Scenario& scenario;
    const Result& result;
    const Settings& settings;
    const Progress& progress;
    const CycleSpan span;
    const GroupTree tree;
    const MachineFits fits;
    const prose::Unit unit;

    /// Throws Stopped if the work was cancelled. Every loop that can be long calls it.
    void stopIfCancelled() const;

    auto cycles() const { return std::views::iota(span.first, span.last + 1); }
    const GroupResult& operator[](GroupId group) const { return result.groups[m_rows[group]]; }
    const std::string& nameOf(GroupId group) const { return tree[group].settings.name; }
    std::vector<std::string> namesOf(const std::vector<GroupId>& groups) const;
    /// The names for Finding::rivals.
    std::vector<std::string> rivalNames(std::vector<GroupId> rivals) const;
    /// The group and all below it, in tree order.
    std::vector<GroupId> subtreeOf(GroupId top) const;
    /// The quotas in a pool of this size. They are worked out once for each size.
    const Table<GroupId, GroupQuota>& quotasAt(double poolSize) const;
    /// Indexes in Scenario::jobs.
    const std::vector<std::size_t>& batchesOf(GroupId group) const { return m_batches[group]; }

    /// The least that its usage can grow by: 1, unless all its jobs need heavier static slots.
    double grainOf(GroupId group) const { return m_grains[group]; }

    bool batchWaits(std::size_t batch, std::size_t cycle) const;
    bool matchesNothing(std::size_t batch) const;
    /// It has idle jobs that some machine would take, and that no limit of their own holds back.
    bool waits(GroupId group, std::size_t cycle) const { return m_waits[group][cycle - span.first]; }
    std::size_t waitingCycles(GroupId group) const;
    /// Fair share less usage.
    double shortfall(GroupId group, std::size_t cycle) const;

    /// Whether `cycles` reaches `least`, or is the whole of a period that is shorter than that.
    bool lasts(std::size_t cycles, std::size_t least) const { return cycles >= std::min(least, span.size()); }
    double secondsIn(CycleSpan cycles) const;

    /// The longest stretches of cycles for which the test holds.
    std::vector<CycleSpan> spansWhere(const std::function<bool(std::size_t)>& test) const;

private:
    Table<GroupId, std::size_t> m_rows;
    Table<GroupId, std::vector<std::size_t>> m_batches;
    Table<GroupId, std::vector<bool>> m_waits;
    Table<GroupId, double> m_grains;
    mutable std::map<double, Table<GroupId, GroupQuota>> m_quotasByPoolSize;
};

/// Sums a loss over the cycles in which it happens, taken in order.
class Tally {
public:
    void add(std::size_t cycle, double amount) {
        m_span = {m_count == 0 ? cycle : m_span.first, cycle};
        m_sum += amount;
        ++m_count;
    }

    std::size_t count() const { return m_count; }
    double sum() const { return m_sum; }
    double mean() const { return m_count == 0 ? 0 : m_sum / static_cast<double>(m_count); }
    CycleSpan span() const { return m_span; }

private:
    CycleSpan m_span;
    std::size_t m_count = 0;
    double m_sum = 0;
};

/// The first group with the largest amount.
GroupId largestOf(const Table<GroupId, double>& amounts);

} // namespace quotalab::detect
