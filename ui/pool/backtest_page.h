#pragma once

#include "core/backtest/backtest.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

class QLabel;
class QSpinBox;
class QTreeWidget;

namespace quotalab {

class ChartView;
class Workspace;

/// BacktestPage sets a replay of the pool's history beside what really happened.
class BacktestPage : public QWidget {
    Q_OBJECT
public:
    explicit BacktestPage(Workspace& workspace);

private:
    void refresh();
    void present();
    void fillTable(const Backtest& test);
    void showChart();

    Workspace& m_workspace;
    QLabel* m_headline;
    QLabel* m_verdict;
    QSpinBox* m_hours;
    QWidget* m_stretch;
    ChartView* m_chart;
    QTreeWidget* m_table;
    QLabel* m_note;
    /// No edit changes the answer, so it is only worked out again for another history or stretch.
    std::optional<std::pair<SharedHistory, int>> m_asked;
    Outcome<Backtest> m_answer;
    JobRunner m_jobs;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
