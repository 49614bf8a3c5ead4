#pragma once

#include "ui/document/workspace.h"

#include <QAbstractItemModel>

namespace quotalab {

/// GroupModel holds the document's groups. The root is not their parent here but the last top row, as "Ungrouped
/// users". An edit only changes the document, and the model follows that.
class GroupModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { NameColumn, QuotaColumn, AmountColumn, ShareColumn, UsageColumn, ColumnCount };

    explicit GroupModel(Workspace& workspace, QObject* parent = nullptr);

    const std::string& nameAt(const QModelIndex& index) const;
    /// Not valid if there is no such group.
    QModelIndex indexOf(std::string_view name, int column = NameColumn) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    void follow();
    void orderRows();
    void markProblems();
    void announceChanged(int firstColumn, int lastColumn);
    bool setQuota(const GroupSettings& group, const QString& text);
    QModelIndex indexOf(GroupId id, int column) const;
    QString textOf(GroupId id, int column, bool isExact) const;
    QString toolTipOf(GroupId id) const;

    Workspace& m_workspace;
    std::shared_ptr<const Design> m_design;
    Table<GroupId, std::vector<GroupId>> m_children; ///< They are in the order of the rows.
    PoolShares m_shares;
    std::optional<Table<GroupId, GroupUsage>> m_usage;
    Table<GroupId, std::optional<Problem>> m_problems; ///< The gravest about each group.
};

} // namespace quotalab
