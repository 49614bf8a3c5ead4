#pragma once

#include "core/simulation/result.h"
#include "ui/common/lazy_refresh.h"

#include <QColor>
#include <QMouseEvent>
#include <QPaintEvent>

#include <functional>
#include <optional>

namespace quotalab {

class Workspace;

struct PictureLayer {
    QString name;
    QColor colour;
    Series values; ///< One for each of Picture::cycles.
};

struct Picture {
    QString caption;
    std::size_t cycleCount = 0;
    std::vector<std::size_t> cycles{}; ///< Those that are drawn.
    std::vector<PictureLayer> layers{};
    std::optional<PictureLayer> line{};

    /// With as many evenly spread cycles as a small picture can show.
    static Picture over(std::size_t cycleCount, QString caption);
};

/// StackPicture is a thumbnail of stacked amounts across the run. A click moves the cycle cursor.
class StackPicture : public QWidget {
    Q_OBJECT
public:
    /// `source` is asked again whenever the document or the result has changed.
    StackPicture(Workspace& workspace, std::function<Picture()> source);

    const Picture& picture() const { return m_picture; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();
    QRectF plotArea() const;
    std::size_t columnAt(double x) const;
    QString figuresAt(std::size_t column) const;

    Workspace& m_workspace;
    std::function<Picture()> m_source;
    Picture m_picture;
    std::vector<Series> m_tops; ///< Each layer on those below it.
    double m_peak = 0;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
