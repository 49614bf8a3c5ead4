#pragma once

namespace quotalab {

/// The views that one can send the user to.
enum class ViewId {
    Groups,
    Promises,
    Hierarchy,
    Pool,
    Workload,
    Settings,
    Config,
    Timeline,
    Fairness,
    PoolSize,
    Priorities,
    Waiting,
    Losses,
    Slots,
    Comparison,
    Accountant,
    Speed,
    Why,
    Findings,
    Problems,
    Overview,
    Users,
    Collector,
    Lessons,
};

} // namespace quotalab
