#include "ui/ads/ad_table_model.h"

#include "core/classad/ad_reader.h"
#include "ui/common/wording.h"

namespace quotalab {

void AdTableModel::show(std::optional<AdSelection> selection) {
    beginResetModel();
    m_selection = std::move(selection);
    m_cells.clear();
    if (m_selection) {
        for (const std::string& name : m_selection->columns) {
            const std::string lookUp = "MY[" + classad::Value::string(name).text() + "]";
            m_cells.push_back(classad::parse(lookUp).expression.value_or(classad::Expression()));
        }
    }
    endResetModel();
}

QString AdTableModel::adText(int row) const {
    return toQString(classad::longText(m_selection->ads.ad(m_selection->rows[static_cast<std::size_t>(row)])));
}

int AdTableModel::rowCount(const QModelIndex& parent) const {
    return m_selection && !parent.isValid() ? static_cast<int>(m_selection->rows.size()) : 0;
}

int AdTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_cells.size());
}

QVariant AdTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::TextAlignmentRole)) {
        return {};
    }
    const classad::Value value = m_selection->ads.evaluate(m_cells[static_cast<std::size_t>(index.column())],
                                                           m_selection->rows[static_cast<std::size_t>(index.row())]);
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(Qt::AlignVCenter | (value.number() ? Qt::AlignRight : Qt::AlignLeft));
    }
    return value.isUndefined() ? QString() : toQString(value.asString() != nullptr ? *value.asString() : value.text());
}

QVariant AdTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section >= columnCount()) {
        return {};
    }
    return toQString(m_selection->columns[static_cast<std::size_t>(section)]);
}

} // namespace quotalab
