#include "ui/plots/transport_bar.h"

#include "core/prose/clock.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QSignalBlocker>
#include <QSlider>

#include <algorithm>

namespace quotalab {

TransportBar::TransportBar(Workspace& workspace, QMenu& menu)
    : m_workspace(workspace), m_slider(new QSlider(Qt::Horizontal)), m_place(new QLabel) {
    QAction* back = menu.addAction(tr("Step &back"), tr("Alt+Left"), this, [this] { step(-1); });
    back->setIconText(tr("Back"));
    QAction* forward = menu.addAction(tr("S&tep"), tr("Alt+Right"), this, [this] { step(1); });
    m_play = menu.addAction(tr("&Play"));
    m_play->setShortcut(tr("Ctrl+P"));
    m_play->setCheckable(true);
    addActions({back, m_play, forward});
    m_slider->setAccessibleName(tr("Cycle shown"));
    addWidget(m_slider);
    m_place->setContentsMargins(6, 0, 2, 0);
    addWidget(m_place);
    m_showAll = menu.addAction(tr("Show &everything"), tr("Ctrl+0"), this, [&workspace] {
        workspace.selection().setFocus({});
        workspace.selection().setZoom({});
    });
    m_showAll->setIconText(tr("Show all"));
    addAction(m_showAll);

    connect(m_play, &QAction::toggled, this, &TransportBar::play);
    connect(&m_clock, &QTimer::timeout, this, &TransportBar::advance);
    connect(m_slider, &QSlider::valueChanged, &workspace,
            [&workspace](int cycle) { workspace.setCycle(static_cast<std::size_t>(cycle)); });
    connect(&workspace, &Workspace::usageChanged, this, &TransportBar::refresh);
    connect(&workspace.selection(), &Selection::focusChanged, this, &TransportBar::refresh);
    connect(&workspace.selection(), &Selection::zoomChanged, this, &TransportBar::refresh);
    connect(&workspace.document(), &Document::replaced, m_play, [this] { m_play->setChecked(false); });
    refresh();
}

void TransportBar::step(int cycles) {
    const int count = m_slider->maximum() + 1;
    m_workspace.setCycle(static_cast<std::size_t>((m_slider->value() + cycles + count) % count));
}

void TransportBar::play(bool isOn) {
    if (!isOn) {
        m_clock.stop();
        return;
    }
    if (m_slider->value() == m_slider->maximum()) {
        m_workspace.setCycle(0);
    }
    // Any run plays in about twelve seconds, unless it is very short.
    m_clock.start(std::clamp(12'000 / (m_slider->maximum() + 1), 40, 700));
}

void TransportBar::advance() {
    m_slider->setValue(m_slider->value() + std::max(1, m_slider->maximum() / 300));
    m_play->setChecked(m_slider->value() < m_slider->maximum());
}

void TransportBar::refresh() {
    const RunSnapshot& run = m_workspace.simulator().latest();
    const QSignalBlocker blocker(m_slider);
    m_slider->setEnabled(static_cast<bool>(run));
    m_slider->setMaximum(run ? static_cast<int>(run.cycles()) - 1 : 0);
    m_slider->setValue(static_cast<int>(m_workspace.cycle()));
    const auto placeText = [&](std::size_t cycle) {
        const StartTime& start = run.scenario->startTime;
        const double time = run.result->time[std::min(cycle, run.result->time.size() - 1)];
        return tr("%1, cycle %2")
            .arg(toQString(prose::clock(time, start.sinceEpoch + start.utcOffset)),
                 amountText(static_cast<double>(cycle)));
    };
    // The slider must not change its length under the mouse.
    m_place->setFixedWidth(run ? fontMetrics().horizontalAdvance(placeText(run.cycles() - 1) + "WW") : 0);
    m_place->setText(run ? placeText(m_workspace.cycle()) : QString());
    m_showAll->setEnabled(m_workspace.selection().zoom() || !m_workspace.selection().focus().empty());
}

} // namespace quotalab
