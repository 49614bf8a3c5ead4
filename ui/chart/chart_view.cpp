#include "ui/chart/chart_view.h"

#include "ui/chart/chart_canvas.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/pictures/widget_picture.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QTimer>
#include <QToolTip>

#include <algorithm>

namespace quotalab {
namespace {

/// A chart is laid out anew for its copy, so that this has the shape of a slide however small the view is.
class ChartPicture final : public WidgetPicture {
public:
    ChartPicture(ChartView& view, ChartCanvas& canvas) : WidgetPicture(view), m_view(view), m_canvas(canvas) {}

    bool exists() const override { return m_view.chart() != nullptr; }
    std::optional<std::string> figures() const override { return csvOf(m_canvas.chart()); }

protected:
    QSize copySize() const override { return QSize(1100, 560) * std::max(1.0, m_view.fontMetrics().height() / 22.0); }
    void paintCopy(QPaintDevice& device, Medium medium) override {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, medium == Medium::Vectors);
        m_canvas.paintCopy(painter, copySize());
    }

private:
    ChartView& m_view;
    ChartCanvas& m_canvas;
};

} // namespace

ChartView::ChartView(const QString& accessibleName, QWidget* parent)
    : QStackedWidget(parent), m_message(plainLabel({}, Emphasis::Muted)), m_canvas(new ChartCanvas) {
    setAccessibleName(accessibleName);
    setAccessibleDescription(tr("Left and Right move the cursor, plus and minus zoom, and 0 shows everything."));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(120);
    m_message->setAlignment(Qt::AlignCenter);
    m_canvas->setFocusPolicy(Qt::NoFocus);
    m_canvas->installEventFilter(this);
    addWidget(m_message);
    addWidget(m_canvas);
    new ChartPicture(*this, *m_canvas);
    connect(m_canvas, &ChartCanvas::zoomed, this, &ChartView::zoomed);
}

void ChartView::setChart(Chart chart) {
    if (m_holdsAxes) {
        widenToFit(chart, m_canvas->chart());
    }
    chart.callout = m_callout;
    m_canvas->setChart(std::move(chart));
    setCurrentWidget(m_canvas);
}

void ChartView::holdAxes(bool isHeld) {
    m_holdsAxes = isHeld;
}

void ChartView::markPoint(std::optional<Callout> callout) {
    m_callout = std::move(callout);
    if (chart()) {
        setChart(*chart());
        setCursorAt(m_cursor);
    }
}

void ChartView::setMessage(const QString& message) {
    m_canvas->setChart({});
    m_message->setText(message);
    setCurrentWidget(m_message);
}

const Chart* ChartView::chart() const {
    return currentWidget() == m_canvas ? &m_canvas->chart() : nullptr;
}

void ChartView::setCursorAt(std::size_t index) {
    m_cursor = index;
    if (chart()) {
        m_canvas->setCursorAt(index);
    }
}

std::optional<ChartView::Range> ChartView::zoom() const {
    const Range range = m_canvas->visibleRange();
    return range == m_canvas->chart().extent() ? std::nullopt : std::optional(range);
}

void ChartView::setZoom(std::optional<Range> range) {
    if (chart() && range != zoom()) {
        m_canvas->setVisibleRange(range.value_or(chart()->extent()));
    }
}

void ChartView::zoomBy(double factor) {
    const double middle = chart()->placeOf(m_cursor);
    const auto [from, to] = m_canvas->visibleRange();
    const double reach = (to - from) * factor / 2;
    setZoom(Range{middle - reach, middle + reach});
    emit zoomed();
}

void ChartView::click(const QPoint& position) {
    const ChartCanvas::Hit hit = m_canvas->hitAt(position);
    m_clickedGroup = hit.trace ? hit.trace->group : "";
    const bool picksGroup = hit.trace ? !m_clickedGroup.empty() : hit.inPanel;
    if (hit.inPanel) {
        emit placePicked(chart()->indexAt(hit.x));
    }
    if (picksGroup) {
        emit groupPicked(m_clickedGroup);
    }
}

void ChartView::showValueAt(const QPoint& position) {
    const ChartCanvas::Hit hit = m_canvas->hitAt(position);
    const std::size_t index = hit.inPanel ? chart()->indexAt(hit.x) : m_cursor;
    if (!hit.trace || index >= hit.trace->values.size()) {
        QToolTip::hideText();
        return;
    }
    const QString text =
        toQString(hit.trace->label + ": " + valueText(*hit.trace, index) + "\n" + chart()->nameOf(index));
    QToolTip::showText(m_canvas->mapToGlobal(position), plainToolTip(text), m_canvas);
}

bool ChartView::eventFilter(QObject* watched, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (watched != m_canvas || !mouse || !chart()) {
        return QStackedWidget::eventFilter(watched, event);
    }
    // These rebuild the chart, which must wait until QCustomPlot is done with the event.
    if (event->type() == QEvent::MouseButtonPress) {
        m_pressedAt = mouse->pos();
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        m_pressedAt = {-100, -100};
        QTimer::singleShot(0, this, [this] { emit groupOpened(m_clickedGroup); });
    } else if (event->type() == QEvent::MouseButtonRelease && (mouse->pos() - m_pressedAt).manhattanLength() < 4) {
        QTimer::singleShot(0, this, [this, at = mouse->pos()] { click(at); });
    } else if (event->type() == QEvent::MouseMove && mouse->buttons() == Qt::NoButton) {
        showValueAt(mouse->pos());
    }
    return false;
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    if (!chart()) {
        return QStackedWidget::keyPressEvent(event);
    }
    const std::size_t last = chart()->indexAt(chart()->extent().second);
    switch (event->key()) {
    case Qt::Key_Left:
        return emit placePicked(std::max<std::size_t>(m_cursor, 1) - 1);
    case Qt::Key_Right:
        return emit placePicked(std::min(m_cursor + 1, last));
    case Qt::Key_Home:
        return emit placePicked(0);
    case Qt::Key_End:
        return emit placePicked(last);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomBy(0.5);
    case Qt::Key_Minus:
        return zoomBy(2);
    case Qt::Key_0:
        setZoom({});
        return emit zoomed();
    default:
        QStackedWidget::keyPressEvent(event);
    }
}

} // namespace quotalab
