#pragma once

#include "ui/common/lazy_refresh.h"

#include <QWidget>

class QToolButton;

namespace quotalab {

class Workspace;

/// VerdictStrip stands under whatever is being edited, and says what the edits do: how the promises stand, how much of
/// the pool is in use and what goes wrong most, over a small timeline.
class VerdictStrip : public QWidget {
    Q_OBJECT

public:
    explicit VerdictStrip(Workspace& workspace);

    /// A page that has a plot of its own does without the timeline.
    void setTimelineShown(bool isShown);

private:
    void refresh();

    Workspace& m_workspace;
    QToolButton* m_promises;
    QToolButton* m_use;
    QToolButton* m_finding;
    QWidget* m_timeline;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
