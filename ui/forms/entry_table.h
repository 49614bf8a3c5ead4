#pragma once

#include <QTableView>

namespace quotalab {

class EntryTableModel;

/// EntryTable works like a spreadsheet: typing edits the current cell, and cells are copied and pasted.
class EntryTable : public QTableView {
    Q_OBJECT
public:
    explicit EntryTable(EntryTableModel& entries);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void copy();
    void paste();

    EntryTableModel& m_entries;
};

} // namespace quotalab
