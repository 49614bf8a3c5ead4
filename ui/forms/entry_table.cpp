#include "ui/forms/entry_table.h"

#include "ui/forms/entry_table_model.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace quotalab {
namespace {

/// Gives a column that has choices a list of them, which can be typed into as well.
class CellEditor : public QStyledItemDelegate {
public:
    explicit CellEditor(EntryTableModel& entries) : QStyledItemDelegate(&entries), m_entries(entries) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        QWidget* editor = nullptr;
        if (const QStringList choices = m_entries.choicesFor(index); choices.isEmpty()) {
            editor = new QLineEdit(parent);
        } else {
            auto* list = new QComboBox(parent);
            list->setEditable(true);
            list->setInsertPolicy(QComboBox::NoInsert);
            // It would make "cms.prod" of a new group "cms.p".
            list->setCompleter(nullptr);
            list->addItems(choices);
            connect(list, &QComboBox::textActivated, &m_entries,
                    [&entries = m_entries, cell = QPersistentModelIndex(index)](const QString& text) {
                        entries.setData(cell, text, Qt::EditRole);
                    });
            editor = list;
        }
        editor->setAccessibleName(m_entries.headerData(index.column(), Qt::Horizontal, Qt::DisplayRole).toString());
        return editor;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        QStyledItemDelegate::setEditorData(editor, index);
        if (auto* list = qobject_cast<QComboBox*>(editor)) {
            list->lineEdit()->selectAll();
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        // Names of one family begin alike.
        option->textElideMode = index.column() == 0 ? Qt::ElideLeft : Qt::ElideRight;
    }

private:
    EntryTableModel& m_entries;
};

} // namespace

EntryTable::EntryTable(EntryTableModel& entries) : m_entries(entries) {
    setModel(&entries);
    setItemDelegate(new CellEditor(entries));
    setEditTriggers(AnyKeyPressed | DoubleClicked | EditKeyPressed);
    setSelectionMode(ContiguousSelection);
    // Tab leaves the table, as it does any other field. Within an edit it goes on to the next cell.
    setTabKeyNavigation(false);
    setWordWrap(false);
    const int line = fontMetrics().height();
    setIconSize({line * 2 / 3, line * 2 / 3});
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(line + 8);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMinimumSectionSize(4 * line);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Interactive);
    horizontalHeader()->resizeSection(0, 12 * line);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy cells"), this, &EntryTable::copy);
    addAction(tr("Paste cells"), this, &EntryTable::paste);
}

void EntryTable::copy() {
    QApplication::clipboard()->setText(m_entries.textOf(selectedIndexes()));
}

void EntryTable::paste() {
    const QModelIndexList cells = selectedIndexes();
    m_entries.paste(QApplication::clipboard()->text(),
                    cells.isEmpty() ? QModelIndexList{m_entries.index(m_entries.rowCount() - 1, 0)} : cells);
}

void EntryTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace quotalab
