#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/runs/slot_replay.h"

#include <QPaintEvent>
#include <QPainter>
#include <QTimer>

#include <memory>

class QLabel;
class QPushButton;

namespace quotalab {

class Workspace;

/// SlotGrid shows a small pool, one cell a slot in its group's colour. It replays the cursor's cycle turn by turn.
class SlotGrid : public QWidget {
    Q_OBJECT

public:
    explicit SlotGrid(Workspace& workspace, QWidget* parent = nullptr);

    /// Null while there is only a message.
    const ReplayFrame* frame() const { return m_frames.empty() ? nullptr : &m_frames[m_shown]; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void showFrame(std::size_t index);
    void paintKey(QPainter& painter, QRect area) const;
    QColor colourOf(GroupId group) const;

    Workspace& m_workspace;
    QLabel* m_caption;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_replay;
    std::shared_ptr<const CycleTrace> m_trace;
    std::vector<ReplayFrame> m_frames;
    std::size_t m_shown = 0;
    QTimer m_clock;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
