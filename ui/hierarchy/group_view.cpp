#include "ui/hierarchy/group_view.h"

#include "ui/hierarchy/group_model.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace quotalab {

GroupView::GroupView(Workspace& workspace, QWidget* parent)
    : QTreeView(parent), m_workspace(workspace), m_model(new GroupModel(workspace, this)) {
    setAccessibleName(tr("Groups"));
    setModel(m_model);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(GroupModel::NameColumn, QHeaderView::Stretch);
    expandAll();

    connect(m_model, &GroupModel::modelReset, this, [this] {
        expandAll();
        showSelection();
    });
    connect(&workspace.selection(), &Selection::changed, this, &GroupView::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &GroupView::shareSelection);
}

bool GroupView::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    // Rows are selected whole, so F2 edits the quota from any column.
    return QTreeView::edit(trigger == EditKeyPressed ? index.siblingAtColumn(GroupModel::QuotaColumn) : index, trigger,
                           event);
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

} // namespace quotalab
