#include "ui/findings/why_panel.h"

#include "core/analysis/group_lookup.h"
#include "core/explanation/explanation.h"
#include "core/prose/clock.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/findings/outlook_box.h"
#include "ui/findings/waterfall_view.h"

#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {

WhyPanel::WhyPanel(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent), m_workspace(workspace), m_headline(plainLabel({}, Emphasis::Strong)),
      m_waterfall(new WaterfallView), m_sentences(plainLabel()) {
    setAccessibleName(tr("Why?"));
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 6, 6, 6);
    layout->addWidget(new OutlookBox(workspace));
    layout->addWidget(m_headline);
    layout->addWidget(m_waterfall);
    layout->addWidget(m_sentences);
    layout->addStretch();
    m_sentences->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setBackgroundRole(QPalette::Base);
    m_refresh.follow(workspace.tracer(), &Tracer::changed);
    m_refresh.follow(workspace, &Workspace::cycleChanged);
    m_refresh.follow(workspace.selection(), &Selection::changed);
}

void WhyPanel::showOnly(const QString& message) {
    m_headline->hide();
    m_waterfall->setSteps({}, {});
    m_sentences->setText(message);
}

void WhyPanel::refresh() {
    Tracer& tracer = m_workspace.tracer();
    const auto& selected = m_workspace.selection().groups();
    if (selected.size() != 1) {
        return showOnly(tr("Select a group, in the tree or in a plot, to see how it came to hold what it holds."));
    }
    tracer.request(m_workspace.cycle());
    if (!tracer.trace()) {
        return showOnly(tracer.obstacle().isEmpty() ? tr("Replaying the cycle…") : tracer.obstacle());
    }
    const auto group = groupNamed(tracer.trace()->tree, selected.front()).value;
    if (!group) {
        return showOnly(
            tr("%1 does not exist in cycle %2.").arg(groupLabel(selected.front())).arg(tracer.trace()->cycle));
    }
    Explanation explanation = explain(*tracer.trace(), *group);
    QStringList sentences;
    std::ranges::transform(explanation.sentences, std::back_inserter(sentences), toQString);
    const RunSnapshot& run = m_workspace.simulator().latest();
    QString moment;
    if (run && explanation.cycle < run.result->time.size()) {
        const StartTime& start = run.scenario->startTime;
        moment =
            toQString(prose::clock(run.result->time[explanation.cycle], start.sinceEpoch + start.utcOffset)) + ": ";
    }
    m_headline->setText(moment + toQString(explanation.headline));
    m_headline->show();
    m_waterfall->setSteps(std::move(explanation.steps), m_workspace.document().design()->colours(explanation.group));
    m_sentences->setText(wrappable(sentences.join("\n\n")));
}

} // namespace quotalab
