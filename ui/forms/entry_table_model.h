#pragma once

#include "ui/forms/entry_model.h"

#include <QAbstractTableModel>

namespace quotalab {

/// EntryTableModel has a row for each entry and a column for each of some fields. What is typed or pasted into its last
/// row, which is blank, adds entries. Each edit is one undo step, and one with a fault never reaches the document.
class EntryTableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    /// Its columns are the kind's fields of FieldShape::Column.
    EntryTableModel(Document& document, const EntryKind& kind, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    QStringList choicesFor(const QModelIndex& index) const;

    /// Takes rows as a spreadsheet copies them, with tabs between the cells. They go in from the top left of `cells`,
    /// or into all of those if there is only one value. A first row of the columns' names says which cell is which.
    void paste(const QString& text, const QModelIndexList& cells);
    /// Returns these cells in the same form.
    QString textOf(QModelIndexList cells) const;

signals:
    /// An edit was tried. The fault is empty if it was made.
    void judged(const QString& fault);

private:
    struct CellEdit {
        int row = 0;
        int column = 0;
        QString text;
    };

    const Field& fieldAt(int column) const { return m_columns[static_cast<std::size_t>(column)]; }
    bool hasValue(const Scenario& scenario, int row, int column) const;
    std::vector<int> columnsNamedBy(const QStringList& cells) const;
    QString apply(Draft& draft, const CellEdit& edit) const;
    bool edit(const std::vector<CellEdit>& edits, const QString& step);
    void follow();

    Document& m_document;
    std::function<std::size_t(const Scenario&)> m_count;
    Field::Question<EntryLine> m_line;
    std::function<void(Draft&)> m_append;
    std::vector<Field> m_columns;
    int m_entries = 0;
    int m_rows = 1; ///< It is one more, except while rows come and go.
};

} // namespace quotalab
