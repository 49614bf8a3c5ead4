#pragma once

#include "ui/overview/key_figures.h"

#include <QAbstractButton>

namespace quotalab {

/// Tile shows one key figure in large type. It is a button, which leads to the figure's cause.
class Tile : public QAbstractButton {
    Q_OBJECT

public:
    explicit Tile(const QString& title);

    const KeyFigure& figure() const { return m_figure; }
    void setFigure(KeyFigure figure);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    KeyFigure m_figure;
};

} // namespace quotalab
