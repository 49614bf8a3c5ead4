#pragma once

#include "ui/forms/field.h"
#include "ui/promises/sentence.h"

#include <QStringListModel>
#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;

namespace quotalab {

class Document;
class FieldEditor;
class GroupChoice;

/// GroupNames is the list of groups that all rows share.
struct GroupNames {
    QStringListModel model;
    int widest = 0; ///< It is in pixels.
};

/// PromiseRow edits one of the document's promises as a sentence. Each edit is an undo step, and one with a fault
/// never reaches the document.
class PromiseRow : public QWidget {
    Q_OBJECT
public:
    PromiseRow(Document& document, std::size_t index, GroupNames& groups);

    void refresh();
    /// Gives the focus to the control that is most likely to be wanted.
    void takeFocus();
    /// Returns its controls from left to right.
    QWidgetList controls() const;

private:
    using Reader = std::function<QString(Promise& promise, const QString& text)>;

    bool exists() const;
    const Promise& promise() const;
    void setUpList(QComboBox& list, const QString& name, void (PromiseRow::*choose)(int));
    FieldEditor* addText(FieldLook look, Reader read);
    void layOut();

    void chooseGroup(int row);
    void chooseVerb(int row);
    void chooseUnit(int row);
    /// Returns whether the document took it.
    bool submit(Promise edited);
    void remove();
    void showFault(const QString& fault);

    Document& m_document;
    std::size_t m_index;
    const GroupNames& m_groups;
    std::vector<sentence::Unit> m_units;
    GroupChoice* m_group;
    QLabel* m_wholePool;
    QComboBox* m_verb;
    FieldEditor* m_amount;
    FieldEditor* m_condition;
    QComboBox* m_unit;
    QLabel* m_ending;
    FieldEditor* m_within;
    QToolButton* m_remove;
    QLabel* m_fault;
};

} // namespace quotalab
