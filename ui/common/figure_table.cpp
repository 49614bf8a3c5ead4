#include "ui/common/figure_table.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <QHeaderView>

#include <cmath>

namespace quotalab {

FigureModel::FigureModel(std::vector<Column> columns, QWidget* view)
    : QAbstractTableModel(view), m_columns(std::move(columns)), m_view(*view) {}

void FigureModel::setRows(std::vector<FigureRow> rows) {
    if (rows.size() != m_rows.size() || rows.empty()) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else {
        // The table keeps its place while a run plays.
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

int FigureModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int FigureModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant FigureModel::data(const QModelIndex& index, int role) const {
    const FigureRow& row = m_rows[static_cast<std::size_t>(index.row())];
    const auto column = static_cast<std::size_t>(index.column());
    if (column == 0) {
        return role == Qt::DisplayRole                              ? QVariant(row.name)
               : role == Qt::ToolTipRole                            ? QVariant(plainToolTip(row.name))
               : role == Qt::DecorationRole && row.colour.isValid() ? QVariant(row.colour)
                                                                    : QVariant();
    }
    const std::optional<double> figure = row.figures[column - 1];
    const bool hasSign = figure && m_columns[column].isChange && std::abs(*figure) >= 0.005;
    if (role == Qt::DisplayRole && figure) {
        return (hasSign && *figure > 0 ? "+" : "") + figureText(*figure);
    }
    if (role == Qt::ForegroundRole && hasSign) {
        return *figure > 0 ? goodColour(m_view.palette()) : errorColour(m_view.palette());
    }
    return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
}

QVariant FigureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return m_columns[static_cast<std::size_t>(section)].heading;
}

FigureTable::FigureTable(const QString& accessibleName, std::vector<FigureModel::Column> columns)
    : m_model(new FigureModel(std::move(columns), this)) {
    setAccessibleName(accessibleName);
    setModel(m_model);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setTextElideMode(Qt::ElideLeft);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setIconSize({10, 10});
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void FigureTable::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    }
    QTableView::changeEvent(event);
}

} // namespace quotalab
