#pragma once

#include "ui/chart/chart.h"

#include <qcustomplot.h>

#include <optional>

namespace quotalab {

class Legend;

/// ChartCanvas draws a Chart. The wheel zooms and a drag pans.
class ChartCanvas : public QCustomPlot {
    Q_OBJECT

public:
    struct Hit {
        double x = 0;
        const Trace* trace = nullptr; ///< The band, row or legend entry there, or a line close by.
        bool inPanel = false;
    };

    ChartCanvas();

    const Chart& chart() const { return m_chart; }
    void setChart(Chart chart);
    void setCursorAt(std::optional<std::size_t> index);
    QCPRange visibleRange() const { return m_range; }
    /// It is kept within the chart.
    void setVisibleRange(QCPRange range);
    Hit hitAt(const QPoint& position) const;

signals:
    /// By the user.
    void zoomed();

protected:
    void updateLayout() override;

private:
    struct PanelParts {
        QCPAxisRect* rect;
        Legend* legend;
        std::vector<QCPGraph*> graphs{};
        QCPColorMap* map = nullptr;
    };

    void clear();
    void addPanel(const Panel& panel, bool isLast);
    void styleAxis(QCPAxis& axis) const;
    void addGraphs(const Panel& panel, PanelParts& parts);
    void addHeatMap(const Panel& panel, PanelParts& parts);
    void fillGraphs(const Panel& panel, const PanelParts& parts) const;
    void fillHeatMap(const Panel& panel, const PanelParts& parts) const;
    QList<QCPAxisRect*> rects() const;
    const Trace* traceAt(const Panel& panel, const QCPAxisRect& rect, const QPoint& position) const;

    Chart m_chart;
    std::vector<PanelParts> m_parts;
    QCPMarginGroup* m_margins;
    QCPRange m_range;
    std::optional<std::size_t> m_cursor;
    bool m_isFilled = false;
};

} // namespace quotalab
