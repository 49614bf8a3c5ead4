#pragma once

#include <QSplitter>

class QTabWidget;

namespace quotalab {

class Workspace;

/// PromisesPage has the promises and their situations, the search for a config, and below them the matrix.
class PromisesPage : public QSplitter {
    Q_OBJECT
public:
    explicit PromisesPage(Workspace& workspace);

private:
    QTabWidget* createEditors();
    void lowerDivider(int pixels);
    void load();
    void save();

    Workspace& m_workspace;
};

} // namespace quotalab
