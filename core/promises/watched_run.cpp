#include "core/promises/watched_run.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/promises/run_figures.h"
#include "core/scenario/situations.h"
#include "core/simulation/group_rows.h"
#include "core/simulation/runner.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Whether the group's waiting jobs start the clock of a promise that is not about its own waits.
bool pressesOn(const Promise& promise, std::string_view group, std::span<const Promise> all) {
    return std::ranges::none_of(all, [&](const Promise& other) {
        const bool isGuest = other.kind == PromiseKind::LeftoversOnly && promise.kind == PromiseKind::LeftoversOnly;
        return (other.isCap() || isGuest) && isInSubtree(group, other.group) &&
               (other.resource.empty() || equalIgnoringCase(other.resource, promise.resource));
    });
}

class PromiseWatcher final : public Observer {
public:
    PromiseWatcher(const Scenario& scenario, std::span<const Promise> promises, WatchedRun& run)
        : m_scenario(scenario), m_promises(promises), m_run(run), m_subjects(promises.size()) {
        run.series.resize(promises.size());
        for (std::size_t index = 0; index < promises.size(); ++index) {
            m_subjects[index].resource = &m_resources[lowerCase(promises[index].resource)];
        }
    }

    void afterCycle(const State& state, std::span<Matcher> /*matchers*/) override {
        follow(state.policy);
        const Catalogue& catalogue = state.policy->catalogue();
        for (auto& [name, resource] : m_resources) {
            resource.waits.assign(m_rows.all().size(), false);
            const auto asks = [&, other = resource.other, isCores = name.empty()](RequestId id) {
                return isCores || (other && catalogue.requests[id].size.others[*other] > 0);
            };
            for (const QueueId queue : catalogue.queues.ids()) {
                for (const RequestId id : state.pool.schedds.queues().waiting(queue)) {
                    if (asks(id)) {
                        resource.waits[m_rows.of(catalogue.queues[queue].submitter)] = true;
                        break;
                    }
                }
            }
        }
    }

    void afterInterval(const State& state, Seconds length) override {
        measure(state, length);
        m_run.lengths.push_back(length);
        for (std::size_t index = 0; index < m_subjects.size(); ++index) {
            const Subject& subject = m_subjects[index];
            const auto waits = [&](std::size_t row) -> bool { return subject.resource->waits[row]; };
            PromiseSeries& series = m_run.series[index];
            double held = 0;
            for (const std::size_t row : subject.holders) {
                held += subject.resource->held[row];
            }
            series.held.push_back(held);
            series.pool.push_back(subject.resource->pool);
            series.jobsWait.push_back(std::ranges::any_of(subject.waiters, waits));
            series.groupWaited = series.groupWaited || std::ranges::any_of(subject.holders, waits);
        }
    }

private:
    /// The latest figures of one resource. Those of groups are by their rows.
    struct Resource {
        std::optional<std::size_t> other; ///< It is an index in Catalogue::otherResources.
        double pool = 0;
        std::vector<double> held;
        std::vector<bool> waits;
    };
    /// The rows of the groups that a promise is about.
    struct Subject {
        const Resource* resource = nullptr;
        std::vector<std::size_t> holders;
        std::vector<std::size_t> waiters;
    };

    void follow(const std::shared_ptr<const Policy>& policy) {
        if (std::exchange(m_policy, policy) == policy) {
            return;
        }
        m_rows.follow(policy);
        const std::vector<OtherResource>& others = policy->catalogue().otherResources;
        for (std::size_t other = 0; other < others.size(); ++other) {
            if (const auto found = m_resources.find(lowerCase(others[other].amount.spelling()));
                found != m_resources.end()) {
                found->second.other = other;
            }
        }
        for (std::size_t index = 0; index < m_subjects.size(); ++index) {
            const Promise& promise = m_promises[index];
            Subject& subject = m_subjects[index] = {m_subjects[index].resource, {}, {}};
            for (std::size_t row = 0; row < m_rows.all().size(); ++row) {
                const std::string& name = m_rows.all()[row].name;
                const bool holds = !promise.isOfGroup() || isInSubtree(name, promise.group);
                if (holds) {
                    subject.holders.push_back(row);
                }
                if (promise.isFloor() || promise.isCap() ? holds : pressesOn(promise, name, m_promises)) {
                    subject.waiters.push_back(row);
                }
            }
        }
    }

    void measure(const State& state, Seconds length) {
        const Catalogue& catalogue = state.policy->catalogue();
        for (auto& [name, resource] : m_resources) {
            if (m_run.lengths.empty() || !m_scenario.events.empty()) {
                resource.pool = poolTotalOf(m_scenario, name, state.now - length);
            }
            resource.held.assign(m_rows.all().size(), 0);
            for (const QueueId queue : catalogue.queues.ids()) {
                const QueueTally& tally = state.pool.schedds.tally(queue);
                const double sum = name.empty()     ? tally.cpus.sumUpTo(state.now)
                                   : resource.other ? tally.resources[*resource.other].sumUpTo(state.now)
                                                    : 0;
                resource.held[m_rows.of(catalogue.queues[queue].submitter)] += sum / length;
            }
        }
    }

    const Scenario& m_scenario;
    std::span<const Promise> m_promises;
    WatchedRun& m_run;
    std::shared_ptr<const Policy> m_policy;
    GroupRows m_rows;
    std::map<std::string, Resource> m_resources; ///< They are by lower-case name, which is empty for cores.
    std::vector<Subject> m_subjects;
};

} // namespace

Outcome<WatchedRun> watchRun(const Scenario& scenario, std::span<const Promise> promises, RunOptions options) {
    const bool hasCondition = std::ranges::count(promises, PromiseKind::Holds, &Promise::kind) > 0;
    WatchedRun run;
    PromiseWatcher watcher(scenario, promises, run);
    options.observers.push_back(&watcher);
    options.withSubmitters |= hasCondition;
    options.profile |= hasCondition;
    auto [result, problems] = simulate(scenario, options);
    if (!result || std::ssize(result->time) < options.cycles.value_or(scenario.cycles)) {
        return {{}, std::move(problems)};
    }
    run.result = std::move(*result);
    if (hasCondition) {
        run.figures = runFiguresOf(run.result, run.result.time.size() - 1);
    }
    return {std::move(run), std::move(problems)};
}

} // namespace quotalab
