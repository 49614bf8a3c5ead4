#pragma once

#include "ui/common/lazy_refresh.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace quotalab {

class FigureTable;
class Workspace;

/// UserList has the run's submitters with their figures at the cursor. Choosing one asks Why? about its jobs.
class UserList : public QWidget {
    Q_OBJECT

public:
    explicit UserList(Workspace& workspace);

private:
    struct User {
        std::string name;
        std::string group;
    };

    void fill();
    void ask(int row);

    Workspace& m_workspace;
    QLineEdit* m_filter;
    QLabel* m_note;
    FigureTable* m_table;
    std::vector<User> m_users; ///< There is one for each row.
    LazyRefresh m_refresh{*this, [this] { fill(); }};
};

} // namespace quotalab
