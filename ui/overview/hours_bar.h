#pragma once

#include "core/charts/core_hours.h"
#include "core/prose/prose.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QWidget>

#include <optional>

namespace quotalab {

/// HoursBar shows where the pool's capacity went: to each top group, to evictions, and to each cause that left it
/// unused. A click on a part, or Enter, chooses it.
class HoursBar : public QWidget {
    Q_OBJECT

public:
    HoursBar();

    const CoreHours& hours() const { return m_hours; }
    void setHours(CoreHours hours, prose::Unit unit);
    QRectF rectOf(std::size_t part) const;

signals:
    void chosen(const quotalab::CoreHoursPart& part);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::size_t> partAt(double x) const;
    QString labelOf(std::size_t part) const;
    void paintKey(QPainter& painter, QRect room, std::vector<std::size_t> parts) const;

    CoreHours m_hours;
    prose::Unit m_unit;
    std::size_t m_current = 0; ///< The arrow keys are on this part.
};

} // namespace quotalab
