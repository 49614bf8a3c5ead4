#include "ui/findings/waterfall_view.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <QPaintEvent>
#include <QPainter>

#include <algorithm>

namespace quotalab {

WaterfallView::WaterfallView(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("From quota to usage"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void WaterfallView::setSteps(std::vector<Step> steps, const QColor& groupColour) {
    m_steps = std::move(steps);
    m_colour = groupColour;
    QStringList spoken;
    for (const Row& row : rows()) {
        spoken.append(row.label + ' ' + row.figure);
    }
    setAccessibleDescription(spoken.join(", "));
    updateGeometry();
    update();
}

std::vector<WaterfallView::Row> WaterfallView::rows() const {
    std::vector<Row> all;
    for (const Step& step : m_steps) {
        const bool isGain = !all.empty() && step.change > 0;
        all.push_back({toQString(labelOf(step.kind)), (isGain ? "+" : "") + amountText(step.change),
                       step.total - step.change, step.total,
                       all.empty() ? mutedColour(palette())
                       : isGain    ? goodColour(palette())
                                   : errorColour(palette())});
    }
    if (!all.empty()) {
        all.push_back({tr("Usage"), amountText(m_steps.back().total), 0, m_steps.back().total, m_colour});
    }
    return all;
}

QSize WaterfallView::sizeHint() const {
    return {200, static_cast<int>(rows().size()) * (fontMetrics().height() + 2)};
}

void WaterfallView::paintEvent(QPaintEvent* /*event*/) {
    const std::vector<Row> all = rows();
    int labelWidth = 0;
    int figureWidth = 0;
    double highest = 1e-9;
    for (const Row& row : all) {
        labelWidth = std::max(labelWidth, fontMetrics().horizontalAdvance(row.label));
        figureWidth = std::max(figureWidth, fontMetrics().horizontalAdvance(row.figure));
        highest = std::max(highest, row.to);
    }
    labelWidth = std::min(labelWidth, width() * 3 / 4 - figureWidth - 10);
    const int left = labelWidth + figureWidth + 12;
    const auto pixelOf = [&](double amount) { return left + std::max(0.0, amount) / highest * (width() - left - 2); };

    QPainter painter(this);
    QRect line(0, 0, left - 6, fontMetrics().height() + 2);
    for (const Row& row : all) {
        painter.drawText(line, Qt::AlignVCenter, fontMetrics().elidedText(row.label, Qt::ElideRight, labelWidth + 1));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, row.figure);
        const double from = pixelOf(std::min(row.from, row.to));
        const double length = std::max(1.5, pixelOf(std::max(row.from, row.to)) - from);
        painter.fillRect(QRectF(from, line.top() + 2, length, line.height() - 4), row.colour);
        line.translate(0, line.height());
    }
}

} // namespace quotalab
