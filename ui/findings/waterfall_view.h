#pragma once

#include "core/explanation/waterfall.h"

#include <QPaintEvent>
#include <QWidget>

namespace quotalab {

/// WaterfallView has a row for each step from a group's configured quota to its usage, and one for the usage.
class WaterfallView : public QWidget {
    Q_OBJECT

public:
    explicit WaterfallView(QWidget* parent = nullptr);

    void setSteps(std::vector<Step> steps, const QColor& groupColour);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QString label;
        QString figure;
        double from = 0;
        double to = 0;
        QColor colour;
    };

    std::vector<Row> rows() const;

    std::vector<Step> m_steps;
    QColor m_colour;
};

} // namespace quotalab
