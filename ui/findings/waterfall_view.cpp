#include "ui/findings/waterfall_view.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <QPaintEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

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
    const auto lastOfQuota = std::ranges::find_if(m_steps.rbegin(), m_steps.rend(),
                                                  [](const Step& step) { return step.kind <= StepKind::Rescaled; });
    for (const Step& step : m_steps) {
        const bool isFirst = &step == &m_steps.front();
        const bool isGain = !isFirst && step.change > 0;
        const bool endsTheQuota = &step == &*lastOfQuota;
        // Quota that is handed down or not needed harms nobody.
        const bool isHarmless = isFirst || step.kind == StepKind::Subgroups || step.kind == StepKind::Unused;
        if (isFirst || figureText(std::abs(step.change)) != figureText(0)) {
            all.push_back({isFirst && !endsTheQuota ? tr("As written") : toQString(labelOf(step.kind)),
                           (isGain ? "+" : "") + figureText(step.change), step.total - step.change, step.total,
                           isGain       ? goodColour(palette())
                           : isHarmless ? mutedColour(palette())
                                        : errorColour(palette())});
        }
        if (endsTheQuota && !isFirst) {
            all.push_back({tr("Quota"), figureText(step.total), 0, step.total, mutedColour(palette())});
        }
    }
    if (!all.empty()) {
        all.push_back({tr("Usage"), figureText(m_steps.back().total), 0, m_steps.back().total, m_colour});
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
    labelWidth = std::min(labelWidth, width() * 5 / 6 - figureWidth - 10);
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
