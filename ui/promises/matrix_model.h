#pragma once

#include "core/promises/pool_sizes.h"

#include <QAbstractTableModel>

#include <memory>

namespace quotalab {

/// MatrixModel has a row for each promise, a column for each situation, and a last column with the pool sizes.
class MatrixModel : public QAbstractTableModel {
    Q_OBJECT
public:
    struct Content {
        std::shared_ptr<const Matrix> matrix{};
        std::optional<PoolSizes> sizes{};
        bool isCurrent = false; ///< Otherwise it is greyed.
        bool awaitsSizes = false;
    };

    /// The view gives the colours.
    explicit MatrixModel(QWidget* view);

    void setContent(Content content);
    const Content& content() const { return m_content; }
    /// Whether it is of a situation, and not of the pool sizes.
    bool isCell(const QModelIndex& index) const { return index.isValid() && index.column() < columnCount() - 1; }
    /// Returns the cell with the least margin, if any is tested.
    QModelIndex worstCell() const;

    /// Returns the promise, the situation and the verdict.
    QString headlineOf(const QModelIndex& index) const;
    /// Returns the rest of what is known, in sentences.
    QString detailOf(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const Promise& promiseOf(int row) const;
    const PromiseCell& cellAt(const QModelIndex& index) const;
    QString textOf(const QModelIndex& index) const;
    QColor colourOf(PromiseStatus status) const;

    const QWidget& m_view;
    Content m_content;
};

/// Returns a tick, a cross or a dash, so that no verdict rests on colour alone.
QString signOf(PromiseStatus status);

} // namespace quotalab
