#pragma once

#include "ui/chart/chart.h"

#include <qcustomplot.h>

#include <optional>

namespace quotalab {

QBrush brushOf(const Trace& trace, const QPalette& palette);
QPen penOf(const Trace& trace, const QPalette& palette, double width);

/// Legend names a panel's traces beside it, each with its value at the cursor. Of more than fit, it names the largest.
class Legend final : public QCPLayoutElement {
public:
    /// The panel and its rectangle must outlive it.
    Legend(QCustomPlot* plot, const Panel& panel, const QCPAxisRect& beside);

    static int widthFor(const Panel& panel, const QFontMetrics& metrics);

    void showValuesAt(std::optional<std::size_t> index) { m_index = index; }
    /// Null where there is none.
    const Trace* traceAt(const QPoint& position) const;

protected:
    void draw(QCPPainter* painter) override;
    QRect clipRect() const override { return mParentPlot->viewport(); }

private:
    struct Entry {
        const Trace* trace; ///< Null for the count of those left out.
        QRect rect;
    };

    std::vector<Entry> entries() const;
    std::vector<Entry> heatMapEntries() const;
    void drawEntry(QCPPainter& painter, const Trace& trace, QRect rect) const;

    const Panel& m_panel;
    const QCPAxisRect& m_beside;
    std::vector<const Trace*> m_byImportance;
    std::optional<std::size_t> m_index;
};

} // namespace quotalab
