#include "ui/document/workspace.h"

#include "core/analysis/weighed_resource.h"
#include "core/config/group_edit.h"

#include <QUndoStack>

#include <algorithm>
#include <numeric>
#include <set>

namespace quotalab {

Workspace::Workspace() {
    const auto update = [this] {
        updateShares();
        emit problemsChanged();
    };
    connect(&m_simulator, &Simulator::subjectChanged, this, [this] { m_selection.setEvidence({}); });
    connect(&m_document, &Document::changed, this, [this] {
        if (!m_document.design()->tree.find(m_selection.focus()).valid()) {
            m_selection.setFocus({});
        }
    });
    connect(&m_document, &Document::changed, this, update);
    connect(&m_simulator, &Simulator::resultChanged, this, update);
    connect(&m_simulator, &Simulator::resultChanged, this, &Workspace::seekLongestWait);
    connect(&m_document, &Document::replaced, this, [this] {
        // A snapshot of a real pool opens on the moment that it was taken.
        m_chosenCycle = m_document.scenario().claims.empty() ? std::nullopt : std::optional<std::size_t>(0);
        m_selection.clear();
    });
    connect(&m_loader, &Loader::abandoned, this, [this] {
        emit refused(tr("The files were not opened, because that would have lost the edit just made."));
    });
    connect(&m_loader, &Loader::loaded, this, &Workspace::problemsChanged);
    connect(&m_simulator, &Simulator::finished, this, &Workspace::announced);
    for (JobRunner* jobs : {&m_simulator.jobs(), &m_loader.jobs(), &m_advisor.jobs(), &m_comparer.jobs(),
                            &m_tracer.jobs(), &m_verifier.jobs(), &m_solver.jobs()}) {
        watch(*jobs);
    }
    keepSelectionAcrossUndo();
    updateShares();
}

void Workspace::watch(JobRunner& jobs) {
    m_watched.append(&jobs);
    connect(&jobs, &JobRunner::busyChanged, this, &Workspace::busyJobsChanged);
    connect(&jobs, &JobRunner::failed, this,
            [this](const Problem& problem) { emit refused(QString::fromStdString(problem.message)); });
}

bool Workspace::hasBusyJobs() const {
    return std::ranges::any_of(m_watched, [](const JobRunner* jobs) { return jobs && jobs->isBusy(); });
}

void Workspace::stopJobs() {
    m_simulator.jobs().stop();
    m_solver.stop();
    m_advisor.stop();
    m_verifier.stop();
    for (JobRunner* jobs : QList(m_watched)) {
        if (jobs && jobs != &m_simulator.jobs() && jobs != &m_solver.jobs()) {
            jobs->abandon();
        }
    }
}

void Workspace::keepSelectionAcrossUndo() {
    // The document changes before the index does.
    connect(&m_document, &Document::changed, this,
            [this] { m_pastSelections[m_document.undoStack().index()] = m_selection.groups(); });
    connect(&m_document, &Document::replaced, this, [this] { m_pastSelections.clear(); });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, [this, previous = 0](int index) mutable {
        const auto isGone = [this](const std::string& name) { return !m_document.design()->tree.find(name).valid(); };
        const bool isUndo = index < std::exchange(previous, index);
        Selection::Names names = m_selection.groups();
        if (isUndo || std::ranges::any_of(names, isGone)) {
            names = m_pastSelections[index];
            std::erase_if(names, isGone);
            m_selection.select(std::move(names));
        }
    });
}

Workspace::~Workspace() {
    // The stack announces its own end, when the selection is gone already.
    m_document.undoStack().disconnect(this);
}

Diagnoses Workspace::diagnoses() const {
    Diagnoses all = m_document.diagnoses();
    std::set<std::string> seen;
    for (const Diagnosis& diagnosis : all) {
        seen.insert(describe(diagnosis.problem));
    }
    Problems others = m_loader.warnings();
    if (m_simulator.isCurrent()) {
        append(others, m_simulator.problems());
    }
    for (const Problem& problem : others) {
        if (seen.insert(describe(problem)).second) {
            all.push_back({problem});
        }
    }
    std::ranges::stable_sort(all, {}, [](const Diagnosis& diagnosis) { return diagnosis.problem.severity; });
    return all;
}

std::size_t Workspace::cycle() const {
    const std::size_t last = m_simulator.result() ? m_simulator.result()->time.size() - 1 : 0;
    return std::min(m_chosenCycle.value_or(last), last);
}

void Workspace::setCycle(std::optional<std::size_t> cycle) {
    if (std::exchange(m_chosenCycle, cycle) != cycle) {
        updateUsage();
        emit cycleChanged();
        emit usageChanged();
    }
}

void Workspace::drill(GroupId group) {
    const GroupTree& tree = m_document.design()->tree;
    const GroupId focus = m_document.design()->focusOf(m_selection.focus());
    GroupId next = group.valid() && tree[group].children.empty() ? tree[group].parent : group;
    if (!next.valid() || next == focus) {
        next = tree[focus].parent;
    }
    m_selection.setFocus(next.valid() && next != GroupTree::root ? tree[next].settings.name : "");
}

void Workspace::openCell(const OpenCell& open) {
    if (!m_simulator.openCell()) {
        m_cycleBeforeCell = m_chosenCycle;
    }
    m_simulator.showCell(open);
    if (!m_simulator.openCell()) {
        emit refused(tr("That cell is out of date. Wait until the promises are verified again."));
        return;
    }
    const Promise& promise = open.promise();
    const GroupTree& tree = m_document.design()->tree;
    m_selection.clear();
    if (const GroupId group = promise.isOfGroup() ? tree.find(promise.group) : GroupId(); group.valid()) {
        m_selection.select({tree[group].settings.name});
        // Beside the backlogs of others, a few minutes of waiting could not be seen.
        m_selection.setFocus(promise.kind == PromiseKind::StartWithin ? tree[group].settings.name : "");
    }
    const Reading& reading = open.cell().worst;
    if (reading.status == PromiseStatus::NotTested) {
        setCycle({});
    } else {
        m_selection.setEvidence(Evidence{.cycles = reading.cycles});
        setCycle(std::midpoint(reading.cycles.first, reading.cycles.last));
    }
    m_seeksLongestWait = promise.kind == PromiseKind::StartWithin;
    emit viewRequested(promise.kind == PromiseKind::StartWithin ? ViewId::Waiting
                       : promise.kind == PromiseKind::LostWork  ? ViewId::Losses
                                                                : ViewId::Timeline);
    if (!m_selection.groups().empty()) {
        emit viewRequested(ViewId::Why);
    }
}

void Workspace::seekLongestWait() {
    const std::optional<OpenCell>& open = m_simulator.openCell();
    if (!m_simulator.isCurrent() || !std::exchange(m_seeksLongestWait, false) || !open || !m_simulator.result()) {
        return;
    }
    double longest = 0;
    std::optional<std::size_t> worst = m_chosenCycle;
    for (const GroupResult& group : m_simulator.result()->groups) {
        const auto peak = std::ranges::max_element(group.waitingTime);
        if (isInSubtree(group.name, open->promise().group) && *peak > longest) {
            longest = *peak;
            worst = static_cast<std::size_t>(peak - group.waitingTime.begin());
        }
    }
    setCycle(worst);
}

void Workspace::closeCell() {
    m_simulator.closeCell();
    m_selection.setFocus({});
    m_selection.setZoom({});
    setCycle(m_cycleBeforeCell);
}

void Workspace::updateUsage() {
    m_usage.reset();
    m_sharesNow = m_shares;
    if (!m_simulator.result()) {
        return;
    }
    const GroupTree& tree = m_document.design()->tree;
    if (const Series& sizes = m_simulator.result()->poolSize; sizes[cycle()] != sizes.front()) {
        // With several negotiators, the shown one is taken to keep its part of the pool.
        m_sharesNow.poolSize = sizes.front() > 0 ? m_shares.poolSize / sizes.front() * sizes[cycle()] : sizes[cycle()];
        m_sharesNow.quotas =
            assignQuotas(tree, m_sharesNow.poolSize, m_document.design()->settings.negotiator.allowOversubscription);
    }
    auto& usage = m_usage.emplace(tree.size());
    for (const GroupResult& group : m_simulator.result()->groups) {
        // The run may be of an earlier tree. The jobs of a group that is gone are now charged to its deepest ancestor.
        const GroupId owner = tree.deepestOn(group.name);
        usage[owner].own += group.usage[cycle()];
        for (GroupId id = owner; id.valid(); id = tree[id].parent) {
            usage[id].subtree += group.usage[cycle()];
        }
    }
}

void Workspace::updateShares() {
    const Design& design = *m_document.design();

    const RunSnapshot& run = m_simulator.latest();
    double size = m_document.poolFacts().poolSize(design.settings);
    if (run) {
        // The negotiator's own figure also heeds SLOT_WEIGHT and the constraints.
        const bool awaitsShownSize = run.isPartial && run.scenario->config.negotiators.size() > 1;
        size = awaitsShownSize ? m_shares.poolSize : run.shownPoolSize.value_or(run.result->poolSize.front());
    }
    const bool isWeightOdd = prose::Unit(design.settings).kind() == prose::Unit::Kind::SlotWeight;
    const auto resource = isWeightOdd ? weighedResource(m_document.scenario(), design.settings) : std::nullopt;
    m_shares = {size, resource ? QuotaUnit(*resource) : QuotaUnit(prose::Unit::coresOrSlots(design.settings)),
                assignQuotas(design.tree, size, design.settings.negotiator.allowOversubscription)};
    updateUsage();
    emit sharesChanged();
    emit usageChanged();
}

} // namespace quotalab
