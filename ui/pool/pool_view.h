#pragma once

#include <QTabWidget>

namespace quotalab {

class EntryPage;
class Workspace;

/// PoolView shows the machines and what happens to them, their ads, and where they were imported from.
class PoolView : public QTabWidget {
    Q_OBJECT
public:
    explicit PoolView(Workspace& workspace);

private:
    void addMachinesPage();
    void addEventsPage();
    void addImportPage();
    void addPoolButtons();

    Workspace& m_workspace;
    EntryPage* m_machines;
};

} // namespace quotalab
