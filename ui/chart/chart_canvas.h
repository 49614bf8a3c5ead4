#pragma once

#include "core/charts/drawing/end_labels.h"

#include <qcustomplot.h>

#include <optional>

namespace quotalab {

/// ChartCanvas draws a Chart where the core's Sheet puts its parts. The wheel zooms and a drag pans.
class ChartCanvas : public QCustomPlot {
    Q_OBJECT

public:
    struct Hit {
        double x = 0;
        const Trace* trace = nullptr; ///< This is the band, row or label there, or a line close by.
        bool inPanel = false;
    };

    ChartCanvas();
    ~ChartCanvas() override;

    const Chart& chart() const { return m_chart; }
    void setChart(Chart chart);
    void setCursorAt(std::size_t index);
    AxisRange visibleRange() const { return m_range; }
    /// It is kept within the chart.
    void setVisibleRange(AxisRange range);
    Hit hitAt(const QPoint& position) const;

    /// Paints what is in view at another size, without the cursor and its values.
    void paintCopy(QCPPainter& painter, QSize size);

signals:
    /// The user has zoomed or panned.
    void zoomed();

protected:
    void updateLayout() override;
    void changeEvent(QEvent* event) override;

private:
    struct PanelParts {
        QCPAxisRect* rect;
        std::vector<QCPGraph*> graphs{};
    };

    void clear();
    void addPanel(const Panel& panel);
    void fill(const PanelParts& parts, const Frame& frame) const;
    Drawing cursorShapes() const;

    Chart m_chart;
    std::vector<PanelParts> m_parts;
    AxisRange m_range;
    std::optional<std::size_t> m_cursor;
    bool m_isCopying = false;
    // These are of the last replot, and there is no sheet while the next is on its way for a new chart.
    std::optional<Sheet> m_sheet;
    std::vector<EndLabel> m_labels;
};

} // namespace quotalab
