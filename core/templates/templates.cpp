#include "core/templates/templates.h"

#include "core/prose/prose.h"
#include "core/templates/answer_check.h"
#include "core/templates/parts.h"

#include <cmath>

namespace quotalab {
namespace {

constexpr std::int64_t fewestTemplateCores = 20;
constexpr std::int64_t mostTemplateMachines = 10'000;
constexpr double promisedUse = 0.95;

template <typename Amount>
std::vector<std::string> groupsIn(const std::map<std::string, Amount>& amounts, std::vector<std::string> more = {}) {
    std::vector<std::string> names;
    names.reserve(amounts.size() + more.size());
    for (const auto& [name, amount] : amounts) {
        names.push_back(name);
    }
    std::ranges::move(more, std::back_inserter(names));
    return names;
}

void addOwnedCores(Scenario& campus, const CampusAnswers& answers, const std::string& guests) {
    for (const auto& [owner, cores] : answers.owners) {
        templates::addLines(campus, {"GROUP_QUOTA_" + owner + " = " + std::to_string(cores)});
        campus.promises.push_back({PromiseKind::Cores, owner, static_cast<double>(cores), answers.within});
    }
    templates::addLines(campus, {"GROUP_QUOTA_DYNAMIC_" + guests + " = 1"});
}

/// Owners of nearly all the pool cannot have their cores while a part of it is down, so they get their shares of it.
void addOwnedShares(Scenario& campus, const CampusAnswers& answers, const std::string& guests) {
    std::int64_t left = answers.cores;
    for (const auto& [owner, cores] : answers.owners) {
        const double share =
            templates::addFraction(campus, owner, static_cast<double>(cores) / static_cast<double>(answers.cores));
        campus.promises.push_back({PromiseKind::Share, owner, share, answers.within});
        left -= cores;
    }
    templates::addFraction(campus, guests, static_cast<double>(left) / static_cast<double>(answers.cores));
}

} // namespace

Outcome<Scenario> designOf(const GridSiteAnswers& answers) {
    using namespace templates;
    const std::string opportunistic = "opportunistic";
    AnswerCheck check;
    check.count("The number of machines", answers.machines, 1, mostTemplateMachines);
    check.count("The cores of a machine", answers.coresEach, 1, 1024);
    const std::int64_t cores = check.hasFailed() ? 0 : answers.machines * answers.coresEach;
    check.count("The cores of the pool", cores, fewestTemplateCores, AnswerCheck::mostCores);
    check.shares(answers.pledges, {opportunistic}, static_cast<double>(cores), "core");
    if (check.hasFailed()) {
        return check.refusal();
    }
    Scenario site = emptyDesign("A grid site with pledges", partitionableMachines(answers.machines, answers.coresEach));
    const std::vector<std::string> groups = groupsIn(answers.pledges, {opportunistic});
    addGroupNames(site, groups);
    addLines(site, {"GROUP_ACCEPT_SURPLUS = True", "",
                    "# What is not pledged is surplus, which they share in these proportions."});
    addShares(site, answers.pledges, "");
    addLines(site, {"", "# With no quota, it gets only what the others leave.",
                    "GROUP_QUOTA_DYNAMIC_" + opportunistic + " = 0"});
    for (const std::string& group : groups) {
        site.jobs.push_back(backlogOf(group, cores, 2 * hour));
    }
    site.promises.push_back({PromiseKind::LeftoversOnly, opportunistic});
    site.promises.push_back({.kind = PromiseKind::Utilization, .amount = promisedUse});
    return {std::move(site)};
}

Outcome<Scenario> designOf(const CampusAnswers& answers) {
    using namespace templates;
    const std::string guests = "guests";
    AnswerCheck check;
    check.count("The cores of the pool", answers.cores, fewestTemplateCores, AnswerCheck::mostCores);
    check.names(groupsIn(answers.owners), {guests});
    std::int64_t owned = 0;
    for (const auto& [owner, cores] : answers.owners) {
        check.count("The cores of " + owner, cores, 1, AnswerCheck::mostCores);
        owned += check.hasFailed() ? 0 : cores;
    }
    if (owned > answers.cores) {
        check.refuse("The owners have " + prose::Unit()(static_cast<double>(owned)) + ", which is more than the pool.");
    }
    check.wait(answers.within);
    if (check.hasFailed()) {
        return check.refusal();
    }
    Scenario campus = emptyDesign("A campus with owners and guests", staticSlots(answers.cores));
    addGroupNames(campus, groupsIn(answers.owners, {guests}));
    addLines(campus, {"GROUP_ACCEPT_SURPLUS = True", "", "# Owners have what they bought, and guests have the rest."});
    campus.jobs = {backlogOf(guests, answers.cores, 2 * hour)};
    for (const auto& [owner, cores] : answers.owners) {
        // The owners come one after another, to a pool that is full.
        const auto turn = static_cast<double>(campus.jobs.size()) / static_cast<double>(answers.owners.size());
        campus.jobs.push_back(backlogOf(owner, answers.cores, 2 * hour));
        campus.jobs.back().submitAt = std::round(5 * turn) * hour;
    }
    if (static_cast<double>(owned) <= coresWhenDown(answers.cores)) {
        addOwnedCores(campus, answers, guests);
        promiseTheRest(campus, guests, owned);
    } else {
        addOwnedShares(campus, answers, guests);
    }
    campus.promises.push_back({.kind = PromiseKind::Utilization, .amount = promisedUse});
    // By then every job that was running has ended by itself.
    if (answers.within < usualWithin) {
        addPreemption(campus, guests);
        // Each owner that comes may evict as many jobs as it has cores, and those have run for about an hour.
        const double lost = std::ceil(20 * static_cast<double>(owned) / static_cast<double>(answers.cores)) / 100;
        campus.promises.push_back({.kind = PromiseKind::LostWork, .amount = lost});
    }
    return {std::move(campus)};
}

Outcome<Scenario> designOf(const GpuPoolAnswers& answers) {
    using namespace templates;
    constexpr std::int64_t coresPerGpu = 8;
    const std::string resource = "GPUs";
    AnswerCheck check;
    check.count("The number of machines", answers.machines, 1, mostTemplateMachines);
    check.count("The GPUs of a machine", answers.gpusEach, 1, 16);
    const std::int64_t gpus = check.hasFailed() ? 0 : answers.machines * answers.gpusEach;
    check.shares(answers.shares, {}, static_cast<double>(gpus), "GPU");
    if (check.hasFailed()) {
        return check.refusal();
    }
    Scenario pool = emptyDesign("A GPU pool", partitionableMachines(answers.machines, answers.gpusEach * coresPerGpu));
    pool.machines.front().resources = {{resource, answers.gpusEach}};
    addGroupNames(pool, groupsIn(answers.shares));
    addLines(pool, {"GROUP_ACCEPT_SURPLUS = True", "",
                    "# What these leave is surplus, which they share in the same proportions."});
    addShares(pool, answers.shares, resource);
    addLines(pool,
             {"", "# Quotas count slot weight. Set the first on execute machines, and the second on submit machines.",
              "SLOT_WEIGHT = GPUs", "SCHEDD_SLOT_WEIGHT = RequestGPUs"});
    for (const auto& [group, share] : answers.shares) {
        Batch& batch = pool.jobs.emplace_back(backlogOf(group, gpus, 2 * hour));
        batch.cpus = coresPerGpu / 2;
        batch.memory = 16'384;
        batch.attributes["Request" + resource] = "1";
    }
    pool.promises.push_back({.kind = PromiseKind::Utilization, .amount = promisedUse, .resource = resource});
    return {std::move(pool)};
}

Outcome<Scenario> designOf(const ClassAnswers& answers) {
    using namespace templates;
    const std::string students = "class";
    const std::string research = "research";
    AnswerCheck check;
    check.count("The cores of the pool", answers.cores, fewestTemplateCores, AnswerCheck::mostCores);
    check.count("The number of students", answers.students, 1, 500);
    check.count("The cores of a student", answers.coresEach, 1, 1000);
    const std::int64_t needed = check.hasFailed() ? 0 : answers.students * answers.coresEach;
    if (static_cast<double>(needed) > coresWhenDown(answers.cores)) {
        check.refuse("The class would need " + prose::Unit()(static_cast<double>(needed)) +
                     ". While a part of the pool is down, that has only " +
                     prose::figure(coresWhenDown(answers.cores)) + ".");
    }
    check.wait(answers.within);
    if (check.hasFailed()) {
        return check.refusal();
    }
    Scenario pool = emptyDesign("A class beside research", staticSlots(answers.cores));
    addGroupNames(pool, {students, research});
    addLines(pool, {"", "# The class never has more than its quota. Research borrows that between labs.",
                    "GROUP_QUOTA_" + students + " = " + std::to_string(needed),
                    "GROUP_QUOTA_DYNAMIC_" + research + " = 1", "GROUP_ACCEPT_SURPLUS_" + research + " = True", "",
                    "# Short jobs keep their claims, and do not wait for a cycle. Set this on execute machines.",
                    "CLAIM_WORKLIFE = 7200"});
    addPreemption(pool, research);
    addLines(pool, {"", "# With preemption, many users can overshoot a quota together. This limit holds, if the",
                    "# students' jobs have \"concurrency_limits = " + students + "\".",
                    "CLASS_LIMIT = " + std::to_string(needed)});
    pool.jobs = {backlogOf(research, answers.cores, 2 * hour)};
    for (std::int64_t student = 1; student <= answers.students; ++student) {
        // The lab begins after four hours, and has about three hours of work.
        Batch& batch = pool.jobs.emplace_back(backlogOf(students, 9 * answers.coresEach, hour / 3));
        batch.user = "student" + std::to_string(student);
        batch.submitAt = 4 * hour;
        batch.arrivals.reset();
        batch.attributes["ConcurrencyLimits"] = '"' + students + '"';
    }
    pool.promises = {{PromiseKind::Cores, students, static_cast<double>(needed), answers.within},
                     {PromiseKind::AtMostCores, students, static_cast<double>(needed)}};
    promiseTheRest(pool, research, needed);
    pool.promises.push_back({.kind = PromiseKind::Utilization, .amount = promisedUse});
    return {std::move(pool)};
}

} // namespace quotalab
