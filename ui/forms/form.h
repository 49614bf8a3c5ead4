#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/forms/field.h"

#include <QTimer>

#include <functional>
#include <optional>

class QGridLayout;
class QLabel;

namespace quotalab {

class Document;
class FieldEditor;

/// Form edits one entry of the scenario. Text is checked whenever the typing pauses, and becomes an undo step when the
/// user presses Enter or moves on. What has a fault never reaches the document.
class Form : public QWidget {
    Q_OBJECT
public:
    /// How many entries there are to edit.
    using Count = std::function<std::size_t(const Scenario&)>;

    /// Without `count`, the fields are of the scenario as a whole, and too few to scroll.
    Form(Document& document, std::vector<Field> fields, Count count = {});

    void showEntry(std::size_t entry);

signals:
    /// An edit has put the entry in another place in its list.
    void entryMoved(std::size_t entry);

private:
    struct Row {
        Field field;
        QWidget* label; ///< That of a setting holds its editor too.
        FieldEditor* editor;
    };

    bool hasEntry() const;
    void refresh();
    void showValue(const Row& row);
    void layOut(const std::vector<bool>& relevant);
    /// Shows any fault in the row's text. Without one, gives the scenario that the text would make.
    std::optional<Draft> check(const Row& row);
    void commit(const Row& row);
    void showFault(const Row* row, const QString& fault);

    Document& m_document;
    Count m_count;
    std::size_t m_entry = 0;
    std::vector<Row> m_rows;
    std::vector<bool> m_relevant;
    const Row* m_faulty = nullptr;
    const Row* m_typedIn = nullptr;
    QTimer m_pause;
    /// Several lines stay as they are typed while their own edit goes through the document.
    const Row* m_beingWritten = nullptr;
    QGridLayout* m_grid;
    QLabel* m_fault;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
