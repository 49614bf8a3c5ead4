#include "ui/chart/chart_view.h"

#include "core/base/files.h"
#include "ui/chart/chart_canvas.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QBuffer>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPageSize>
#include <QPaintDevice>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QTimer>
#include <QToolTip>

#include <algorithm>

namespace quotalab {
namespace {

constexpr QSize pictureSize{1100, 560};

std::optional<QByteArray> pictureOf(QCustomPlot& plot, const QString& format) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const auto paintOn = [&](QPaintDevice&& device) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized);
        plot.toPainter(&painter, pictureSize.width(), pictureSize.height());
    };
    if (format == "png") {
        plot.toPixmap(pictureSize.width(), pictureSize.height(), 2).save(&buffer, "PNG");
    } else if (format == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(pictureSize);
        svg.setViewBox(QRect({}, pictureSize));
        svg.setResolution(plot.logicalDpiX());
        svg.setTitle("Quotalab");
        paintOn(std::move(svg));
    } else if (format == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(plot.logicalDpiX());
        pdf.setPageSize(QPageSize(QSizeF(pictureSize) / plot.logicalDpiX(), QPageSize::Inch));
        pdf.setPageMargins({});
        paintOn(std::move(pdf));
    } else {
        return {};
    }
    return buffer.data();
}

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
    connect(m_canvas, &ChartCanvas::zoomed, this, &ChartView::zoomed);
}

void ChartView::setChart(Chart chart) {
    const auto& before = m_canvas->chart().panels;
    for (std::size_t panel = 0; m_holdsAxes && panel < std::min(before.size(), chart.panels.size()); ++panel) {
        chart.panels[panel].leastTop = std::max(chart.panels[panel].leastTop, before[panel].extent().second);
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
    const Range range{m_canvas->visibleRange().lower, m_canvas->visibleRange().upper};
    return range == m_canvas->chart().extent() ? std::nullopt : std::optional(range);
}

void ChartView::setZoom(std::optional<Range> range) {
    if (chart() && range != zoom()) {
        const auto [from, to] = range.value_or(chart()->extent());
        m_canvas->setVisibleRange({from, to});
    }
}

void ChartView::zoomBy(double factor) {
    const double middle = chart()->placeOf(m_cursor);
    const double reach = m_canvas->visibleRange().size() * factor / 2;
    setZoom(Range{middle - reach, middle + reach});
    emit zoomed();
}

Problems ChartView::save(const QString& path) {
    const QString format = QFileInfo(path).suffix().toLower();
    if (format == "csv") {
        return writeFile(path.toStdString(), csvOf(*chart()));
    }
    const auto picture = pictureOf(*m_canvas, format);
    m_canvas->replot();
    if (!picture) {
        return {
            {Severity::Error, "unknown-format", {path.toStdString()}, "A plot is saved as .png, .svg, .pdf or .csv."}};
    }
    return writeFile(path.toStdString(), picture->toStdString());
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
    const QString text = QString("%1: %2\n%3 %4")
                             .arg(hit.trace->label, amountText(hit.trace->values[index]),
                                  chart()->cycles > 0 ? tr("in cycle") : tr("at"), amountText(chart()->placeOf(index)));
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
