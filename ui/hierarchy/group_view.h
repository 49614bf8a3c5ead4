#pragma once

#include <QTreeView>

namespace quotalab {

class GroupModel;
class Workspace;

/// The group tree, with quotas edited in place. Its selection is the workspace's.
class GroupView : public QTreeView {
    Q_OBJECT
public:
    explicit GroupView(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;

private:
    void showSelection();
    void shareSelection();

    Workspace& m_workspace;
    GroupModel* m_model;
    bool m_syncingSelection = false;
};

} // namespace quotalab
