#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/runs/slot_replay.h"

#include <QTimer>

#include <memory>

class QLabel;
class QPushButton;

namespace quotalab {

class SlotPicture;
class Workspace;

/// SlotGrid shows who holds the pool's cores, machine by machine. It replays the cursor's cycle turn by turn.
class SlotGrid : public QWidget {
    Q_OBJECT

public:
    explicit SlotGrid(Workspace& workspace, QWidget* parent = nullptr);

    /// Null while there is only a message.
    const ReplayFrame* frame() const { return m_frames.empty() ? nullptr : &m_frames[m_shown]; }

private:
    void refresh();
    void showFrame(std::size_t index);

    Workspace& m_workspace;
    QLabel* m_caption;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_replay;
    SlotPicture* m_picture;
    std::shared_ptr<const Scenario> m_scenario; ///< It is the one that was traced.
    std::shared_ptr<const CycleTrace> m_trace;
    std::vector<ReplayFrame> m_frames;
    std::size_t m_shown = 0;
    QTimer m_clock;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
