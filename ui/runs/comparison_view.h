#pragma once

#include "core/analysis/gains.h"
#include "ui/common/lazy_refresh.h"

class QLabel;
class QPushButton;

namespace quotalab {

class ChartView;
class FigureTable;
class Workspace;

/// ComparisonView shows two runs side by side, and who gains and who loses: the baseline against now, or now against a
/// fix.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonView(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void showChart(const Result& before);
    void showTable(const Comparison& comparison);

    Workspace& m_workspace;
    QLabel* m_heading;
    QPushButton* m_pin;
    QPushButton* m_apply;
    QPushButton* m_close;
    ChartView* m_chart;
    FigureTable* m_table;
    std::vector<Gain> m_gains; ///< These are the rows of the table.
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
