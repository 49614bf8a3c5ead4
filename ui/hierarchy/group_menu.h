#pragma once

#include "ui/hierarchy/group_edits.h"

#include <QMenu>

namespace quotalab {

/// GroupMenu is the Groups menu, which is also the context menu of the tree and the diagram. It acts on the selection.
class GroupMenu : public QMenu {
    Q_OBJECT

public:
    explicit GroupMenu(Workspace& workspace, QWidget* parent = nullptr);

    /// Those that deserve a button.
    const QList<QAction*>& mainActions() const { return m_main; }
    /// The Delete key must not act while the focus is in a text field, so it works only in the views given here.
    void lendKeysTo(QWidget& view);

signals:
    void renameRequested();
    void quotaEditRequested();

private:
    void add(bool belowSelection);
    void askForParent();
    void enableForSelection();

    Workspace& m_workspace;
    GroupEdits m_edits;
    QList<QAction*> m_main;
    QList<QAction*> m_needingSelection;
    QAction* m_delete;
};

} // namespace quotalab
