#pragma once

#include <QTreeView>

#include <set>

namespace quotalab {

class GroupMenu;
class GroupModel;
class Workspace;

/// GroupView shows the group tree, edited in place. Its selection is the workspace's.
class GroupView : public QTreeView {
    Q_OBJECT

public:
    GroupView(Workspace& workspace, GroupMenu& menu, QWidget* parent = nullptr);

    /// Shows only the groups whose full names hold the text, and their ancestors.
    void setFilter(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void restoreRows();
    void makeRoomForNames();
    /// Returns whether any row under `parent` is shown.
    bool filterRows(const QModelIndex& parent);
    void editSelected(int column);
    void showSelection();
    void shareSelection();

    Workspace& m_workspace;
    GroupModel* m_model;
    QString m_filter;
    std::set<std::string> m_collapsed;
    bool m_syncingSelection = false;
};

/// The tree with its buttons and its filter.
QWidget* createGroupPane(Workspace& workspace, GroupMenu& menu);

} // namespace quotalab
