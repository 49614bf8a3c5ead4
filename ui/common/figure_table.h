#pragma once

#include <QAbstractTableModel>
#include <QColor>
#include <QTableView>

#include <optional>

namespace quotalab {

/// FigureRow holds a name and its figures.
struct FigureRow {
    QString name;
    std::vector<std::optional<double>> figures;
    QColor colour{}; ///< Of a swatch before the name.
};

class FigureModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Column {
        QString heading;
        bool isChange = false; ///< Its figures have signs, and the colours of gain and loss.
    };

    /// The first column is the names'.
    FigureModel(std::vector<Column> columns, QWidget* view);

    void setRows(std::vector<FigureRow> rows);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Column> m_columns;
    std::vector<FigureRow> m_rows;
    const QWidget& m_view;
};

/// FigureTable is a compact table of figures to read.
class FigureTable : public QTableView {
    Q_OBJECT

public:
    FigureTable(const QString& accessibleName, std::vector<FigureModel::Column> columns);

    void setRows(std::vector<FigureRow> rows) { m_model->setRows(std::move(rows)); }

protected:
    void changeEvent(QEvent* event) override;

private:
    FigureModel* m_model;
};

} // namespace quotalab
