#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

// Each of these makes a design that runs, with its promises, from a few answers. The answers begin as a worked example.
// Answers that do not add up give an error and no value. The machines and the jobs are made up.
namespace quotalab {

/// These are fractions of the pool, by the groups' names.
using NamedShares = std::map<std::string, double>;
using NamedCores = std::map<std::string, std::int64_t>;

/// Experiments have pledged shares, and opportunistic jobs fill what they leave.
struct GridSiteAnswers {
    std::int64_t machines = 40;
    std::int64_t coresEach = 64;
    NamedShares pledges{{"atlas", 0.45}, {"cms", 0.3}, {"lhcb", 0.15}};
};

/// Owners get the cores that they bought back from the guests who borrow them.
struct CampusAnswers {
    std::int64_t cores = 1000;
    NamedCores owners{{"chemistry", 200}, {"physics", 300}};
    Seconds within = 1800;
};

/// Groups share GPUs, so those are what the quotas count.
struct GpuPoolAnswers {
    std::int64_t machines = 20;
    std::int64_t gpusEach = 4;
    NamedShares shares{{"language", 0.4}, {"robotics", 0.2}, {"vision", 0.3}};
};

/// A class gets its cores quickly when its lab begins and never has more, and research uses the rest.
struct ClassAnswers {
    std::int64_t cores = 500;
    std::int64_t students = 30;
    std::int64_t coresEach = 4;
    Seconds within = 600;
};

Outcome<Scenario> designOf(const GridSiteAnswers& answers);
Outcome<Scenario> designOf(const CampusAnswers& answers);
Outcome<Scenario> designOf(const GpuPoolAnswers& answers);
Outcome<Scenario> designOf(const ClassAnswers& answers);

} // namespace quotalab
