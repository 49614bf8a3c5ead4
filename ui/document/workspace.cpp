#include "ui/document/workspace.h"

#include <set>

namespace quotalab {
namespace {

/// Stands in until a run gives the negotiator's own figure, which also heeds SLOT_WEIGHT and the constraints.
double nominalPoolSize(const Scenario& scenario, bool weighted) {
    double size = 0;
    for (const MachineClass& machines : scenario.machines) {
        size += static_cast<double>(machines.count) * (weighted ? static_cast<double>(machines.cpus) : 1);
    }
    return size;
}

} // namespace

Workspace::Workspace() {
    const auto update = [this] {
        updateShares();
        emit problemsChanged();
    };
    connect(&m_document, &Document::changed, this, update);
    connect(&m_simulator, &Simulator::resultChanged, this, update);
    connect(&m_document, &Document::replaced, this, [this] { m_selection.select({}); });
    connect(&m_loader, &Loader::loaded, this, &Workspace::problemsChanged);
    connect(&m_simulator, &Simulator::finished, this, &Workspace::announced);
    updateShares();
}

Problems Workspace::problems() const {
    Problems all = m_document.problems();
    append(all, m_loader.warnings());
    if (m_simulator.isCurrent()) {
        append(all, m_simulator.problems());
    }
    std::set<std::string> seen;
    Problems distinct;
    for (Problem& problem : all) {
        if (seen.insert(describe(problem)).second) {
            distinct.push_back(std::move(problem));
        }
    }
    std::ranges::stable_sort(distinct, {}, &Problem::severity);
    return distinct;
}

void Workspace::updateShares() {
    const Design& design = *m_document.design();
    const bool weighted = design.settings.useSlotWeights;
    const auto& result = m_simulator.result();
    const double size = result ? result->poolSize.front() : nominalPoolSize(m_document.scenario(), weighted);
    m_shares = {size, weighted ? "core" : "slot",
                assignQuotas(design.tree, size, design.settings.allowOversubscription)};
    emit sharesChanged();
}

} // namespace quotalab
