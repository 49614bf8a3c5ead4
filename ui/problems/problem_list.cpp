#include "ui/problems/problem_list.h"

#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QFileInfo>

namespace quotalab {
namespace {

QString placeText(const Location& where) {
    QStringList parts{QFileInfo(toQString(where.file)).fileName(), toQString(where.key),
                      where.line > 0 ? ProblemList::tr("line %1").arg(where.line) : QString()};
    parts.removeAll(QString());
    return parts.isEmpty() ? QString() : parts.join(", ") + '\n';
}

} // namespace

ProblemList::ProblemList(Workspace& workspace, QWidget* parent) : QListWidget(parent), m_workspace(workspace) {
    setAccessibleName(tr("Problems"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(Adjust);
    setSpacing(3);
    setVerticalScrollMode(ScrollPerPixel);
    const auto jump = [this](const QListWidgetItem* item) {
        if (const auto index = static_cast<std::size_t>(row(item)); index < m_problems.size()) {
            emit m_workspace.locationRequested(m_problems[index].where);
        }
    };
    connect(this, &QListWidget::itemClicked, this, jump);
    connect(this, &QListWidget::itemActivated, this, jump);
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemList::fill);
    fill();
}

void ProblemList::fill() {
    Problems problems = m_workspace.problems();
    if (count() > 0 && problems == m_problems) {
        return;
    }
    m_problems = std::move(problems);
    clear();
    const QIcon error = style()->standardIcon(QStyle::SP_MessageBoxCritical);
    const QIcon warning = style()->standardIcon(QStyle::SP_MessageBoxWarning);
    for (const Problem& problem : m_problems) {
        auto* item = new QListWidgetItem(problem.severity == Severity::Error ? error : warning,
                                         placeText(problem.where) + toQString(problem.message), this);
        item->setData(Qt::AccessibleTextRole, toQString(describe(problem)));
    }
    if (m_problems.empty()) {
        (new QListWidgetItem(tr("No problems found."), this))->setFlags(Qt::ItemIsEnabled);
    }
}

} // namespace quotalab
