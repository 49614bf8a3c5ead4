#include "ui/hierarchy/group_menu.h"

#include "core/config/group_edit.h"
#include "ui/common/icons.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QAction>
#include <QInputDialog>

#include <algorithm>
#include <functional>

namespace quotalab {

GroupMenu::GroupMenu(Workspace& workspace, QWidget* parent)
    : QMenu(tr("&Groups"), parent), m_workspace(workspace), m_edits(workspace) {
    const auto onSelection = [this](const QString& text, const QString& key, auto act) {
        QAction* action = addAction(text, key, this, [this, act] { std::invoke(act, m_edits, m_edits.selected()); });
        m_needingSelection.append(action);
        return action;
    };
    QAction* group = addAction(tr("&Add group"), tr("Ctrl+G"), this, [this] { add(false); });
    group->setToolTip(tr("Add a group beside the selected one, or at the top"));
    QAction* subgroup = onSelection(tr("Add &subgroup"), tr("Ctrl+Shift+G"), [this](auto&, auto&&) { add(true); });
    QAction* duplicate = onSelection(tr("D&uplicate"), tr("Ctrl+D"), &GroupEdits::duplicate);
    onSelection(tr("&Rename"), tr("F2"), [this](auto&, auto&&) { emit renameRequested(); });
    onSelection(tr("&Move to…"), tr("Ctrl+M"), [this](auto&, auto&&) { askForParent(); });
    m_delete = onSelection(tr("&Delete"), tr("Del"), &GroupEdits::remove);
    m_delete->setShortcutContext(Qt::WidgetShortcut);
    addSeparator();
    onSelection(tr("Edit &quota"), tr("F3"), [this](auto&, auto&&) { emit quotaEditRequested(); });
    onSelection(tr("&Normalise siblings to 100 %"), {}, &GroupEdits::normalise);
    onSelection(tr("Give siblings &even shares"), {}, &GroupEdits::shareEvenly);

    group->setIconText(tr("+ Group"));
    subgroup->setIconText(tr("+ Subgroup"));
    duplicate->setIcon(themedIcon(Icon::Copy));
    m_delete->setIcon(themedIcon(Icon::Delete));
    m_main = {group, subgroup, duplicate, m_delete};
    connect(&workspace.selection(), &Selection::changed, this, &GroupMenu::enableForSelection);
    connect(&workspace.document(), &Document::changed, this, &GroupMenu::enableForSelection);
    enableForSelection();
}

void GroupMenu::lendKeysTo(QWidget& view) {
    view.addAction(m_delete);
}

void GroupMenu::add(bool belowSelection) {
    const GroupEdits::Names selected = m_edits.selected();
    const std::string parent = selected.empty() ? std::string(rootGroupName)
                               : belowSelection ? selected.front()
                                                : parentName(selected.front());
    if (m_edits.add(parent)) {
        emit renameRequested();
    }
}

void GroupMenu::askForParent() {
    const GroupEdits::Names selected = m_edits.selected();
    const QString top = tr("(the top level)");
    QStringList parents{top};
    for (const GroupSettings& group : m_workspace.document().design()->settings.negotiator.groups) {
        if (std::ranges::none_of(selected, [&](const std::string& name) { return isInSubtree(group.name, name); })) {
            parents.append(toQString(group.name));
        }
    }
    QInputDialog dialog(parentWidget());
    dialog.setWindowTitle(tr("Move to"));
    dialog.setLabelText(tr("New parent:"));
    dialog.setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog.setComboBoxItems(parents);
    if (dialog.exec() == QDialog::Accepted) {
        m_edits.move(selected,
                     dialog.textValue() == top ? std::string(rootGroupName) : dialog.textValue().toStdString());
    }
}

void GroupMenu::enableForSelection() {
    const bool any = !m_edits.selected().empty();
    for (QAction* action : m_needingSelection) {
        action->setEnabled(any);
    }
}

} // namespace quotalab
