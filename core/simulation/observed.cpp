#include "core/simulation/observed.h"

#include "core/simulation/runner.h"

#include <cmath>

namespace quotalab {
namespace {

/// Notes what each group's claims weigh as a cycle begins, and the shares of its first round.
class FirstRound final : public Observer {
public:
    void beforeCycle(const State& state, Matcher& matcher) override {
        usage = Table<GroupId, double>(matcher.plan().tree.size());
        for (const SlotId id : state.pool.startds.inPoolOrder()) {
            if (const Slot& slot = state.pool.startds[id]; slot.isClaimed() && matcher.factsOf(slot).visible) {
                usage[state.negotiator().accountant().groupOf(matcher.catalogue().holderOf(slot))] +=
                    matcher.factsOf(slot).weight;
            }
        }
    }
    Problems afterNegotiating(const State& /*state*/, const CycleOutcome& outcome, Meter& /*meter*/) override {
        if (outcome.negotiator == 0 && shares.size() == 0) {
            shares = outcome.firstRound;
        }
        return {};
    }

    Table<GroupId, double> usage;
    Shares shares;
};

} // namespace

bool FigurePair::differs() const {
    constexpr double printedPrecision = 1e-5;
    // The accountant remembers groups that have left the config, and has zeros for them.
    return real && std::abs(*real - simulated.value_or(0)) > printedPrecision * std::max(1.0, std::abs(*real));
}

std::string FigurePair::text() const {
    const auto textOf = [](std::optional<double> figure) { return figure ? roundedText(*figure) : "-"; };
    return textOf(real) + " / " + textOf(simulated) + (differs() ? " differs" : "");
}

std::vector<ObservedRow> compareWithObserved(const Scenario& scenario, const Settings& settings) {
    if (scenario.observed.empty()) {
        return {};
    }
    const Model model(scenario, settings);
    const GroupTree& tree = model.firstPolicy()->plan.tree;
    FirstRound first;
    if (!Runner(model, {}).run(1, {&first}).empty()) {
        return {};
    }

    std::vector<ObservedRow> rows;
    for (const ObservedGroup& real : scenario.observed) {
        ObservedRow& row = rows.emplace_back(ObservedRow{real.name, {}});
        row.figures = {{{real.quota, {}}, {real.subtreeQuota, {}}, {real.requested, {}}, {real.usage, {}}}};
        const GroupId group = tree.find(real.name);
        if (!group.valid()) {
            continue;
        }
        auto& [quota, subtreeQuota, requested, used] = row.figures;
        used.simulated = first.usage[group];
        if (group.index() < first.shares.size()) {
            const Share& share = first.shares[group];
            quota.simulated = share.quota.own;
            subtreeQuota.simulated = share.quota.subtree;
            requested.simulated = share.request;
        }
    }
    return rows;
}

std::string verdictOn(const std::vector<ObservedRow>& rows) {
    std::int64_t known = 0;
    std::int64_t different = 0;
    for (const ObservedRow& row : rows) {
        for (const FigurePair& figure : row.figures) {
            known += figure.real ? 1 : 0;
            different += figure.differs() ? 1 : 0;
        }
    }
    if (different == 0) {
        return "The first cycle agrees with the real negotiator in all " + counted(known, "figure", "figures") + ".";
    }
    return "The first cycle differs from the real negotiator in " + std::to_string(different) + " of " +
           counted(known, "figure", "figures") +
           ". That is to be expected if the config has changed, or the files are from different moments.";
}

} // namespace quotalab
