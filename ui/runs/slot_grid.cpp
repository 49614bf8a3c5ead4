#include "ui/runs/slot_grid.h"

#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/runs/slot_picture.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {

SlotGrid::SlotGrid(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_caption(plainLabel()), m_back(new QPushButton(tr("Previous turn"))),
      m_next(new QPushButton(tr("Next turn"))), m_replay(new QPushButton(tr("Replay"))), m_picture(new SlotPicture) {
    setAccessibleName(tr("The slots, coloured by group"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* top = new QHBoxLayout;
    // A caption of two lines must not move the cells from turn to turn.
    top->addStrut(2 * fontMetrics().lineSpacing());
    top->addWidget(m_caption, 1);
    for (QPushButton* button : {m_replay, m_back, m_next}) {
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 4, 0);
    layout->addLayout(top);
    layout->addWidget(m_picture, 1);
    setFocusProxy(m_replay);

    const auto step = [this](std::size_t by) {
        m_clock.stop();
        showFrame((m_shown + by) % m_frames.size());
    };
    connect(m_back, &QPushButton::clicked, this, [this, step] { step(m_frames.size() - 1); });
    connect(m_next, &QPushButton::clicked, this, [step] { step(1); });
    connect(m_replay, &QPushButton::clicked, this, [this] {
        showFrame(0);
        m_clock.start(std::clamp(15'000 / static_cast<int>(m_frames.size()), 60, 1200));
    });
    connect(&m_clock, &QTimer::timeout, this, [this] { showFrame(m_shown + 1); });
    m_refresh.follow(workspace.tracer(), &Tracer::changed);
    m_refresh.follow(workspace, &Workspace::cycleChanged);
}

void SlotGrid::refresh() {
    Tracer& tracer = m_workspace.tracer();
    tracer.request(m_workspace.cycle());
    if (m_trace == tracer.trace() && m_trace) {
        return;
    }
    m_trace = tracer.trace();
    m_scenario = tracer.scenario();
    m_frames = m_trace ? replayOf(*m_trace, *m_scenario) : std::vector<ReplayFrame>();
    for (QPushButton* button : {m_replay, m_back, m_next}) {
        button->setEnabled(!m_frames.empty());
    }
    if (!m_frames.empty()) {
        showFrame(m_frames.size() - 1);
        return;
    }
    m_clock.stop();
    m_caption->clear();
    m_picture->setMessage(tracer.obstacle().isEmpty() ? tr("Replaying this cycle…") : tracer.obstacle());
}

void SlotGrid::showFrame(std::size_t index) {
    m_shown = index;
    if (index + 1 == m_frames.size()) {
        m_clock.stop();
    }
    m_caption->setText(frame()->caption);
    m_picture->setSubject({frame(), &m_trace->tree, m_scenario.get(), m_workspace.document().design()->colours});
}

} // namespace quotalab
