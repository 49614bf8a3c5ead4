#pragma once

#include "core/config/config.h"
#include "ui/document/swap_value.h"
#include "ui/hierarchy/icicle_layout.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QWidget>

#include <memory>
#include <optional>

namespace quotalab {

class GroupMenu;
class Workspace;
struct Design;

/// IcicleView shows the pool divided by the tree. Dragging a border trades quota, and a double click zooms.
class IcicleView : public QWidget {
    Q_OBJECT

public:
    IcicleView(Workspace& workspace, GroupMenu& menu, QWidget* parent = nullptr);

    /// As it is drawn now.
    Icicle icicle() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Every step is worked out from how things stood at the start, so that rounding does not add up.
    struct Trade {
        IcicleBorder border;
        double startX = 0;
        std::shared_ptr<const Design> design;
        Config config;
        Gesture gesture = Gesture::None;
    };

    const Design& design() const;
    GroupId zoomedGroup() const;
    void select(GroupId group, bool toggles);
    Trade beginTrade(const IcicleBorder& border, double x);
    /// The left group gains about `amount`, and lands on a round figure.
    void trade(const Trade& trade, double amount, bool fine);
    void nudge(GroupId group, int direction);

    Workspace& m_workspace;
    std::optional<Trade> m_trade;
};

} // namespace quotalab
