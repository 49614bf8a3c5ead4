#pragma once

#include "ui/forms/entry_model.h"

#include <QWidget>

#include <functional>

class QAbstractItemView;
class QBoxLayout;
class QLabel;
class QPushButton;

namespace quotalab {

class Form;
class Workspace;

/// Makes an undo step of the draft and returns true, unless it has a fault, which the user is then told.
bool submit(Workspace& workspace, Draft draft, const QString& step);

/// EntryPage is a list of entries under an optional picture, with buttons below and the current entry's form beside it.
/// If some of the fields are columns, a table of the entries takes the top, and the form has the other fields below.
class EntryPage : public QWidget {
    Q_OBJECT
public:
    using Edit = std::function<void(Draft&)>;

    EntryPage(Workspace& workspace, EntryKind kind, QWidget* picture = nullptr);

    /// `edit` leaves the new entry in hand.
    void offerAddition(const QString& label, const QString& help, Edit edit);
    /// For an edit of the current entry.
    QPushButton* offerEdit(const QString& label, const QString& help, Edit edit);
    /// Likewise, and the Delete key does it too.
    QPushButton* offerRemoval(const QString& help, Edit edit);
    /// At the end of the buttons' row.
    void addNote(QWidget* note);

    EntryModel& model() const { return *m_model; }
    /// It is one past the last entry while the table's blank row is the current one.
    std::size_t entry() const;
    void setEntry(std::size_t entry);

signals:
    void entryChanged();
    /// The user picked it in the list.
    void entryPicked();
    /// A problem in this list was clicked.
    void wanted();

private:
    QPushButton* addButton(const QString& label, const QString& help, Edit edit);
    void layOutAsList(QWidget* picture, QBoxLayout* details);
    void layOutAsTable(const EntryKind& kind, QWidget* picture, QBoxLayout* details);
    void followCount();
    void followEntry();

    Workspace& m_workspace;
    EntryModel* m_model;
    QAbstractItemView* m_list = nullptr;
    Form* m_form = nullptr;
    Field::Question<QString> m_introductionOf;
    QLabel* m_introduction;
    QLabel* m_emptyNote;
    QBoxLayout* m_buttons;
    std::vector<QPushButton*> m_entryButtons;
    int m_entries = 0;
};

} // namespace quotalab
