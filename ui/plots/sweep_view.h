#pragma once

#include "core/analysis/sweep.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

#include <optional>

class QComboBox;
class QSpinBox;

namespace quotalab {

class ChartView;
class Workspace;

/// SweepView shows every group's allocation as the pool's size, or one group's quota or demand, varies.
class SweepView : public QWidget {
    Q_OBJECT

public:
    explicit SweepView(Workspace& workspace, QWidget* parent = nullptr);

private:
    SweepRequest request() const;
    void start();
    void draw();

    Workspace& m_workspace;
    QComboBox* m_axis;
    QSpinBox* m_from;
    QSpinBox* m_to;
    ChartView* m_chart;
    bool m_isRangeChosen = false; ///< Until it is, it follows the pool's size.
    std::optional<Sweep> m_sweep;
    std::optional<double> m_cursor;
    LazyRefresh m_restart{*this, [this] { start(); }};
    LazyRefresh m_redraw{*this, [this] { draw(); }};
    JobRunner m_jobs;
};

} // namespace quotalab
