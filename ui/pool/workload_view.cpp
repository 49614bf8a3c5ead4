#include "ui/pool/workload_view.h"

#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"
#include "ui/ads/match_panel.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/forms/entry_page.h"
#include "ui/forms/form.h"
#include "ui/pool/entry_kinds.h"
#include "ui/pool/stack_picture.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QListView>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {
namespace {

Picture demandPicture(Workspace& workspace) {
    const auto& result = workspace.simulator().result();
    if (!result) {
        return {WorkloadView::tr("Demand shows once the scenario runs")};
    }
    Picture picture =
        Picture::over(result->time.size(),
                      WorkloadView::tr("%1 wanted; the pool is dashed").arg(result->weighted ? "Cores" : "Slots"));
    const auto sampled = [&](const Series& series) {
        Series values;
        for (const std::size_t cycle : picture.cycles) {
            values.push_back(series[cycle]);
        }
        return values;
    };
    for (const GroupResult& group : result->groups) {
        picture.layers.push_back(
            {groupLabel(group.name), workspace.document().design()->colours(group.name), sampled(group.demand)});
    }
    picture.line = {WorkloadView::tr("Pool"), {}, sampled(result->poolSize)};
    return picture;
}

void appendBatch(Draft& draft, Batch batch) {
    draft.entry = draft.scenario.jobs.size();
    draft.scenario.jobs.push_back(std::move(batch));
}

} // namespace

WorkloadView::WorkloadView(Workspace& workspace)
    : m_workspace(workspace),
      m_jobs(new EntryPage(workspace, batchEntries(workspace.document()),
                           new StackPicture(workspace, [&workspace] { return demandPicture(workspace); }))) {
    addJobsPage();
    shareSelection();
    addMatchesPage();
    addConfigChangesPage();
    addAssumptionsPage();
    QPushButton* busy = compactButton(tr("Make every group busy"),
                                      tr("Give an endless backlog of one-core jobs to each group without subgroups"));
    connect(busy, &QPushButton::clicked, this, &WorkloadView::makeEveryGroupBusy);
    makeInnerTabs(*this, {busy});
}

void WorkloadView::addJobsPage() {
    m_jobs->offerAddition(tr("Add"), tr("Add a batch of jobs to the selected group"), [this](Draft& draft) {
        const Selection::Names& groups = m_workspace.selection().groups();
        appendBatch(draft, newBatch(groups.empty() || groups.front() == rootGroupName ? "" : groups.front()));
    });
    m_jobs->offerEdit(tr("Copy"), tr("Add a batch like this one"),
                      [](Draft& draft) { appendBatch(draft, draft.scenario.jobs[draft.entry]); });
    m_jobs->offerRemoval(tr("Remove this batch"), [](Draft& draft) { removeBatch(draft.scenario, draft.entry); });
    addTab(m_jobs, tr("Jobs"));
    connect(m_jobs, &EntryPage::wanted, this, [this] { setCurrentWidget(m_jobs); });
}

void WorkloadView::shareSelection() {
    const auto groupOf = [this](const Batch& batch) {
        const GroupTree& tree = m_workspace.document().design()->tree;
        return tree[tree.deepestOn(batch.group)].settings.name;
    };
    const std::vector<Batch>& jobs = m_workspace.document().scenario().jobs;
    connect(m_jobs, &EntryPage::entryPicked, this,
            [this, groupOf, &jobs] { m_workspace.selection().select({groupOf(jobs[m_jobs->entry()])}); });
    connect(&m_workspace.selection(), &Selection::changed, this, [this, groupOf, &jobs] {
        const auto isSelected = [&](const Batch& batch) { return m_workspace.selection().contains(groupOf(batch)); };
        if (m_jobs->entry() < jobs.size() && isSelected(jobs[m_jobs->entry()])) {
            return;
        }
        if (const auto first = std::ranges::find_if(jobs, isSelected); first != jobs.end()) {
            m_jobs->setEntry(static_cast<std::size_t>(first - jobs.begin()));
        }
    });
}

void WorkloadView::addMatchesPage() {
    auto* batch = new QComboBox;
    auto* choices = new QListView;
    choices->setUniformItemSizes(true);
    batch->setView(choices);
    batch->setAccessibleName(tr("Batch to match"));
    batch->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    // As a menu, it would measure and show every batch.
    batch->setStyleSheet("QComboBox { combobox-popup: 0 }");
    batch->setModel(&m_jobs->model());
    auto* panel = new MatchPanel(m_workspace);
    const auto follow = [this, batch, panel] {
        const int row = std::max(0, std::min(static_cast<int>(m_jobs->entry()), batch->count() - 1));
        batch->setCurrentIndex(row);
        panel->showBatch(static_cast<std::size_t>(row));
    };
    connect(m_jobs, &EntryPage::entryChanged, this, follow);
    connect(batch, &QComboBox::activated, this, [this](int row) { m_jobs->setEntry(static_cast<std::size_t>(row)); });
    follow();

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(batch);
    layout->addWidget(panel, 1);
    addTab(page, tr("Matching slots"));
}

void WorkloadView::addConfigChangesPage() {
    auto* changes = new EntryPage(m_workspace, configChangeEntries(m_workspace.document()));
    changes->offerAddition(tr("Add change"), tr("Change the config halfway through what is left of the run"),
                           [](Draft& draft) { draft.entry = addConfigChange(draft.scenario); });
    changes->offerRemoval(tr("Remove this change"), [](Draft& draft) {
        std::vector<ConfigChange>& all = draft.scenario.configChanges;
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(draft.entry));
    });
    addTab(changes, tr("Config changes"));
    connect(changes, &EntryPage::wanted, this, [this, changes] { setCurrentWidget(changes); });
}

void WorkloadView::addAssumptionsPage() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(
        plainLabel(tr("A job's ad does not say how long it will run. Until you import a history or give a "
                      "batch a run time of its own, one is assumed."),
                   Emphasis::Muted));
    layout->addWidget(new Form(m_workspace.document(), assumptionFields()), 1);
    addTab(page, tr("Assumptions"));
}

void WorkloadView::makeEveryGroupBusy() {
    const Document& document = m_workspace.document();
    Draft draft{document.scenario()};
    const std::vector<Batch> backlogs = plainLoad(document.design()->settings, draft.scenario);
    if (backlogs.empty()) {
        emit m_workspace.refused(document.design()->tree.hasGroups() ? tr("Every group has a backlog already.")
                                                                     : tr("There are no groups yet."));
        return;
    }
    const std::size_t first = draft.scenario.jobs.size();
    std::ranges::copy(backlogs, std::back_inserter(draft.scenario.jobs));
    if (submit(m_workspace, std::move(draft), tr("making every group busy"))) {
        setCurrentWidget(m_jobs);
        m_jobs->setEntry(first);
    }
}

} // namespace quotalab
