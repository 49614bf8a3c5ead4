#pragma once

#include "ui/plots/usage_stack.h"

#include <QWidget>

#include <memory>

class QCustomPlot;
class QLabel;

namespace quotalab {

class Workspace;

/// Each group's usage across cycles, stacked under the pool's size. A click selects a group, the wheel zooms, a drag
/// pans and a double click shows the whole run.
class UsagePlot : public QWidget {
    Q_OBJECT
public:
    explicit UsagePlot(Workspace& workspace, QWidget* parent = nullptr);

    /// What is drawn, from the bottom up.
    const std::vector<UsageBand>& bands() const { return m_bands; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void setUpAxes();
    void showResult();
    void showWholeRun();
    void rebuild();
    void addGraphs();
    void fillLegend();
    void fillVisibleRange();
    /// Null where there is no band.
    const UsageBand* bandAt(const QPoint& position) const;
    void showValueAt(const QPoint& position);

    Workspace& m_workspace;
    QCustomPlot* m_plot;
    QLabel* m_placeholder;
    std::shared_ptr<const Result> m_result;
    std::vector<UsageBand> m_bands;
};

} // namespace quotalab
