#include "ui/promises/promise_list.h"

#include "core/base/text.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/forms/entry_page.h"
#include "ui/promises/implied_offer.h"

#include <QBoxLayout>
#include <QTimer>

#include <algorithm>

namespace quotalab {
namespace {

/// Returns a floor at its present quota, for the selected group or the first that has no promise.
Promise nextPromise(Workspace& workspace) {
    const GroupTree& tree = workspace.document().design()->tree;
    std::vector<GroupId> groups = tree[GroupTree::root].children;
    if (groups.empty()) {
        return {.kind = PromiseKind::Utilization, .amount = 0.9};
    }
    if (const auto& selected = workspace.selection().groups(); selected.size() == 1) {
        if (const GroupId id = tree.find(selected.front()); id.valid() && id != GroupTree::root) {
            groups.insert(groups.begin(), id);
        }
    }
    const auto unpromised = std::ranges::find_if(groups, [&](GroupId id) {
        return std::ranges::none_of(workspace.document().scenario().promises, [&](const Promise& promise) {
            return equalIgnoringCase(promise.group, tree[id].settings.name);
        });
    });
    const GroupId group = unpromised == groups.end() ? groups.front() : *unpromised;
    const PoolShares& shares = workspace.shares();
    const double percent = wholePart(100 * shares.quotas[group].subtree / std::max(shares.poolSize, 1.0));
    return {PromiseKind::Share, tree[group].settings.name, std::clamp(percent, 1.0, 100.0) / 100};
}

} // namespace

PromiseList::PromiseList(Workspace& workspace)
    : m_workspace(workspace), m_offer(new ImpliedOffer(workspace)), m_sentences(new QVBoxLayout),
      m_add(compactButton(tr("Add a promise"), tr("Say what a group is owed, or what the pool must do"))) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 4, 0);
    column->addWidget(m_offer);
    column->addLayout(m_sentences);
    column->addStretch();
    m_sentences->setSpacing(4);
    m_area = scrolled(content);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 4, 4);
    layout->addWidget(m_area, 1);
    layout->addWidget(m_add, 0, Qt::AlignLeft);
    connect(m_add, &QPushButton::clicked, this, &PromiseList::add);
    m_refresh.follow(workspace.document(), &Document::changed);
}

void PromiseList::listGroups() {
    const Settings& settings = m_workspace.document().design()->settings;
    QStringList names;
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        for (const GroupSettings& group : settings.negotiatorAt(index).groups) {
            names.append(toQString(group.name));
        }
    }
    names.removeDuplicates();
    if (names != m_groups.model.stringList()) {
        m_groups.model.setStringList(names);
        m_groups.widest = 0;
        for (const QString& name : names) {
            m_groups.widest = std::max(m_groups.widest, fontMetrics().horizontalAdvance(name));
        }
    }
}

void PromiseList::refresh() {
    listGroups();
    const std::size_t count = m_workspace.document().scenario().promises.size();
    for (; m_rows.size() > count; m_rows.pop_back()) {
        if (m_rows.back()->isAncestorOf(focusWidget())) {
            m_add->setFocus();
        }
        // It may be in the middle of the click that led here.
        m_rows.back()->hide();
        m_rows.back()->deleteLater();
    }
    while (m_rows.size() < count) {
        QWidget* previous = m_rows.empty() ? m_add : m_rows.back()->controls().back();
        m_rows.push_back(new PromiseRow(m_workspace.document(), m_rows.size(), m_groups));
        m_sentences->addWidget(m_rows.back());
        m_rows.back()->show();
        for (QWidget* control : m_rows.back()->controls()) {
            setTabOrder(std::exchange(previous, control), control);
        }
        setTabOrder(previous, m_add);
    }
    for (PromiseRow* row : m_rows) {
        row->refresh();
    }
    m_offer->setVisible(count == 0);
}

void PromiseList::goTo(std::size_t promise) {
    if (promise < m_rows.size()) {
        PromiseRow* row = m_rows[promise];
        row->takeFocus();
        // A new row has no place until the layout has run.
        QTimer::singleShot(30, row, [this, row] { m_area->ensureWidgetVisible(row); });
    }
}

void PromiseList::add() {
    Draft draft{m_workspace.document().scenario()};
    draft.scenario.promises.push_back(nextPromise(m_workspace));
    if (submit(m_workspace, std::move(draft), tr("new promise"))) {
        goTo(m_rows.size() - 1);
    }
}

} // namespace quotalab
