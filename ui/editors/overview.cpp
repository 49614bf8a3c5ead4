#include "ui/editors/overview.h"

#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <span>

namespace quotalab {
namespace {

QString wholeCount(std::int64_t count, const QString& noun) {
    return countText(static_cast<double>(count), noun);
}

QString sentence(const std::string& text) {
    return toQString(text);
}

QString sentence(const MachineClass& machines) {
    return Overview::tr("%1: %2 of %3")
        .arg(toQString(machines.name),
             wholeCount(machines.count, machines.slot == SlotKind::Static ? "static slot" : "partitionable slot"),
             wholeCount(machines.cpus, "core"));
}

QString sentence(const PoolEvent& event) {
    return Overview::tr("After %1, %2 has %3")
        .arg(countText(event.at / 60, "minute"), toQString(event.machines), wholeCount(event.count, "machine"));
}

QString sentence(const Batch& batch) {
    const QString jobs = Overview::tr("%1 in %2: %3 of %4")
                             .arg(toQString(batch.user), batch.group.empty() ? "no group" : toQString(batch.group),
                                  wholeCount(batch.count, "job"), wholeCount(batch.cpus, "core"));
    return batch.submitAt > 0 ? Overview::tr("%1, after %2").arg(jobs, countText(batch.submitAt / 60, "minute")) : jobs;
}

template <typename Item>
QString section(const QString& title, const std::vector<Item>& items) {
    constexpr std::size_t mostShown = 40;
    if (items.empty()) {
        return {};
    }
    QString html = "<p><b>" + title + "</b>";
    for (const Item& item : std::span(items).first(std::min(items.size(), mostShown))) {
        html += "<br>" + sentence(item).toHtmlEscaped();
    }
    if (items.size() > mostShown) {
        html += "<br>" + Overview::tr("and %1 more").arg(items.size() - mostShown);
    }
    return html + "</p>";
}

} // namespace

Overview::Overview(Workspace& workspace, QWidget* parent) : QTextBrowser(parent), m_workspace(workspace) {
    setAccessibleName(tr("Pool and jobs"));
    connect(&workspace.document(), &Document::changed, this, &Overview::fill);
    connect(&workspace.loader(), &Loader::loaded, this, &Overview::fill);
    fill();
}

void Overview::fill() {
    const Scenario& scenario = m_workspace.document().scenario();
    const QString html = section(tr("Last import"), m_workspace.loader().summary()) +
                         section(tr("Machines"), scenario.machines) +
                         section(tr("Changes to the pool"), scenario.events) + section(tr("Jobs"), scenario.jobs);
    if (std::exchange(m_html, html) != html) {
        setHtml(html);
    }
}

} // namespace quotalab
