#include "core/simulation/observed.h"

#include "core/simulation/simulation.h"

#include <cmath>

namespace quotalab {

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
    Simulation simulation(scenario, settings);
    const Market& market = simulation.market();
    Table<GroupId, double> usage(market.tree.size());
    market.slotTable.forEachInPoolOrder([&](SlotId slot) {
        if (const auto& claim = market.slotTable[slot].claim) {
            usage[market.accountant.groupOf(market.catalogue.claimants[claim->claimant].submitter)] +=
                settings.negotiator.useSlotWeights ? market.slotTable.factsOf(slot).advertisedWeight : 1;
        }
    });
    const CycleOutcome outcome = simulation.step();

    std::vector<ObservedRow> rows;
    for (const ObservedGroup& real : scenario.observed) {
        ObservedRow& row = rows.emplace_back(ObservedRow{real.name, {}});
        row.figures = {{{real.quota, {}}, {real.subtreeQuota, {}}, {real.requested, {}}, {real.usage, {}}}};
        const GroupId group = market.tree.deepestOn(real.name);
        if (!equalIgnoringCase(market.tree[group].settings.name, real.name)) {
            continue;
        }
        auto& [quota, subtreeQuota, requested, used] = row.figures;
        used.simulated = usage[group];
        if (group.index() < outcome.firstRound.size()) {
            const Share& share = outcome.firstRound[group];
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
