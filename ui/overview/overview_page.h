#pragma once

#include "ui/common/lazy_refresh.h"

#include <QWidget>

class QLabel;

namespace quotalab {

class FindingList;
class HoursBar;
class Tile;
class Workspace;
struct CoreHoursPart;

/// OverviewPage answers whether the promises are kept and what goes wrong. Each figure on it leads to its cause.
class OverviewPage : public QWidget {
    Q_OBJECT

public:
    explicit OverviewPage(Workspace& workspace);

private:
    void leadToCauses();
    void explain(const CoreHoursPart& part);
    void refresh();

    Workspace& m_workspace;
    Tile* m_promises;
    Tile* m_use;
    Tile* m_lostWork;
    Tile* m_start;
    QLabel* m_assumptions;
    HoursBar* m_hours;
    FindingList* m_findings;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
