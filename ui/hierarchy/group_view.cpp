#include "ui/hierarchy/group_view.h"

#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/group_menu.h"
#include "ui/hierarchy/group_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QToolButton>

namespace quotalab {

GroupView::GroupView(Workspace& workspace, GroupMenu& menu, QWidget* parent)
    : QTreeView(parent), m_workspace(workspace), m_model(new GroupModel(workspace, this)) {
    setAccessibleName(tr("Groups"));
    setModel(m_model);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    setIconSize({12, 12});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::MoveAction);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(30);
    header()->setResizeContentsPrecision(0);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(GroupModel::NameColumn, QHeaderView::Stretch);
    restoreRows();

    setContextMenuPolicy(Qt::CustomContextMenu);
    menu.lendKeysTo(*this);
    connect(this, &QWidget::customContextMenuRequested, &menu,
            [this, &menu](QPoint at) { menu.popup(viewport()->mapToGlobal(at)); });
    connect(&menu, &GroupMenu::renameRequested, this, [this] { editSelected(GroupModel::NameColumn); });
    connect(&menu, &GroupMenu::quotaEditRequested, this, [this] { editSelected(GroupModel::QuotaColumn); });

    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& row) { m_collapsed.insert(m_model->nameAt(row)); });
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& row) { m_collapsed.erase(m_model->nameAt(row)); });
    connect(m_model, &GroupModel::modelReset, this, &GroupView::restoreRows);
    connect(&workspace.selection(), &Selection::changed, this, &GroupView::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &GroupView::shareSelection);
}

void GroupView::setFilter(const QString& text) {
    m_filter = text.trimmed();
    filterRows({});
    if (!m_filter.isEmpty()) {
        expandAll();
    }
}

bool GroupView::filterRows(const QModelIndex& parent) {
    bool anyShown = false;
    for (int row = 0; row < m_model->rowCount(parent); ++row) {
        const QModelIndex index = m_model->index(row, 0, parent);
        const bool isShown =
            filterRows(index) || groupLabel(m_model->nameAt(index)).contains(m_filter, Qt::CaseInsensitive);
        setRowHidden(row, parent, !isShown);
        anyShown |= isShown;
    }
    return anyShown;
}

void GroupView::restoreRows() {
    const std::set<std::string> collapsed = m_collapsed;
    expandAll();
    for (const std::string& name : collapsed) {
        collapse(m_model->indexOf(name));
    }
    if (!m_filter.isEmpty()) {
        filterRows({});
    }
    showSelection();
    makeRoomForNames();
}

void GroupView::makeRoomForNames() {
    const GroupTree& tree = m_workspace.document().design()->tree;
    int widest = 0;
    for (const GroupId id : tree.ids()) {
        const QString name = groupLabel(tree[id].settings.name);
        const auto level = static_cast<int>(name.count('.')) + 1;
        widest = std::max(widest, level * indentation() + fontMetrics().horizontalAdvance(name.section('.', -1)));
    }
    const int letter = fontMetrics().averageCharWidth();
    const int figures = fontMetrics().horizontalAdvance("1,000 cores 10,000 10.00 % 10,000") + 5 * space::wide;
    setMinimumWidth(std::min(widest, 30 * letter) + iconSize().width() + 2 * space::wide + figures);
}

void GroupView::editSelected(int column) {
    const GroupEdits::Names names = GroupEdits(m_workspace).selected();
    if (!names.empty()) {
        if (!isVisible()) {
            emit m_workspace.viewRequested(ViewId::Groups);
        }
        const QModelIndex cell = m_model->indexOf(names.back(), column);
        setRowHidden(cell.row(), cell.parent(), false);
        setFocus();
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate);
        scrollTo(cell);
        edit(cell);
    }
}

void GroupView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && state() != EditingState) {
        editSelected(GroupModel::QuotaColumn);
    } else if (event->key() == Qt::Key_Escape) {
        clearSelection();
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void GroupView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (!m_workspace.document().design()->tree.hasGroups()) {
        QPainter painter(viewport());
        painter.setPen(mutedColour(palette()));
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         tr("Click “+ Group” to begin,\nor drop your config here."));
    }
}

void GroupView::showSelection() {
    if (m_syncingSelection) {
        return;
    }
    const QScopedValueRollback guard(m_syncingSelection, true);
    QItemSelection rows;
    for (const std::string& name : m_workspace.selection().groups()) {
        if (const QModelIndex row = m_model->indexOf(name); row.isValid()) {
            rows.select(row, row);
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (!rows.isEmpty()) {
        selectionModel()->setCurrentIndex(rows.back().topLeft(), QItemSelectionModel::NoUpdate);
    }
}

void GroupView::shareSelection() {
    if (m_syncingSelection) {
        return;
    }
    const QScopedValueRollback guard(m_syncingSelection, true);
    Selection::Names names;
    for (const QModelIndex& row : selectionModel()->selectedRows()) {
        names.push_back(m_model->nameAt(row));
    }
    m_workspace.selection().select(std::move(names));
}

QWidget* createGroupPane(Workspace& workspace, GroupMenu& menu) {
    auto* pane = new QWidget;
    auto* bar = new QHBoxLayout;
    bar->setSpacing(0);
    for (QAction* action : menu.mainActions()) {
        bar->addWidget(iconButton(action));
    }
    bar->addSpacing(space::usual);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(GroupView::tr("Filter"));
    filter->setAccessibleName(GroupView::tr("Filter of the groups"));
    filter->setClearButtonEnabled(true);
    bar->addWidget(filter, 1);
    auto* view = new GroupView(workspace, menu);
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins(2, 2, 2, 0);
    layout->setSpacing(space::tight);
    layout->addLayout(bar);
    layout->addWidget(view);
    pane->setFocusProxy(view);
    QObject::connect(filter, &QLineEdit::textChanged, view, &GroupView::setFilter);
    QObject::connect(filter, &QLineEdit::returnPressed, view, qOverload<>(&QWidget::setFocus));
    new QShortcut(QKeySequence::Find, pane, filter, [filter] { filter->setFocus(Qt::ShortcutFocusReason); });
    return pane;
}

} // namespace quotalab
