#pragma once

#include "core/charts/chart.h"

#include <QKeyEvent>
#include <QStackedWidget>

#include <optional>

class QLabel;

namespace quotalab {

class ChartCanvas;

/// ChartView shows a chart, or a message in its place. It turns the mouse and the keys into signals, and it is
/// a WidgetPicture that can be copied, saved and enlarged.
class ChartView : public QStackedWidget {
    Q_OBJECT

public:
    using Range = AxisRange;

    explicit ChartView(const QString& accessibleName, QWidget* parent = nullptr);

    void setChart(Chart chart);
    void setMessage(const QString& message);
    /// Null while there is a message.
    const Chart* chart() const;

    /// While they are held, the y axes grow to fit each new chart and never shrink, so that a chart after a change has
    /// the scale of the one before. RunPlot::shareAxesWith() also makes room for a run that is yet to be shown.
    void holdAxes(bool isHeld);
    /// Rings a point and labels it, in this chart and in those that follow, until it is called with no value. For
    /// example, `markPoint(Callout{"4 of 4.8 cores", "small"})` rings the band of the group "small" at the cursor.
    void markPoint(std::optional<Callout> callout);

    void setCursorAt(std::size_t index);
    /// Nothing stands for all of the x axis.
    std::optional<Range> zoom() const;
    void setZoom(std::optional<Range> range);

signals:
    /// An index in the traces.
    void placePicked(std::size_t index);
    /// Empty for a click beside every group.
    void groupPicked(const std::string& group);
    /// A double click. Likewise.
    void groupOpened(const std::string& group);
    void zoomed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void click(const QPoint& position);
    void showValueAt(const QPoint& position);
    void zoomBy(double factor);

    QLabel* m_message;
    ChartCanvas* m_canvas;
    bool m_holdsAxes = false;
    std::optional<Callout> m_callout;
    QPoint m_pressedAt;
    std::string m_clickedGroup;
    std::size_t m_cursor = 0;
};

} // namespace quotalab
