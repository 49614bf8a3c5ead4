#pragma once

#include "core/survey/starting_ads.h"

#include <QAbstractTableModel>

namespace quotalab {

/// AdSelection holds the ads that passed a filter, with the attributes to show of them.
struct AdSelection {
    StartingAds ads;
    std::vector<std::size_t> rows;
    std::vector<std::string> columns;
};

/// AdTableModel evaluates a cell only when it is shown, so a pool of any size costs the same.
class AdTableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(std::optional<AdSelection> selection);
    /// In `-long` form.
    QString adText(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::optional<AdSelection> m_selection;
    std::vector<classad::Expression> m_cells;
};

} // namespace quotalab
