#include "ui/findings/user_list.h"

#include "ui/common/figure_table.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QShortcut>

#include <numeric>

namespace quotalab {

UserList::UserList(Workspace& workspace)
    : m_workspace(workspace), m_filter(new QLineEdit), m_note(plainLabel({}, Emphasis::Muted)),
      m_table(new FigureTable(
          tr("Users"),
          {{tr("User")}, {tr("Holds now")}, {tr("Effective priority")}, {tr("Jobs finished")}, {tr("Jobs evicted")}})) {
    m_filter->setAccessibleName(tr("Filter of the users"));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_table->viewport()->setCursor(Qt::PointingHandCursor);
    auto* head = new QHBoxLayout;
    head->addWidget(m_note, 3);
    head->addWidget(m_filter, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, space::usual, 0, 0);
    layout->addLayout(head);
    layout->addWidget(onSurface(m_table));
    setFocusProxy(m_table);

    connect(m_filter, &QLineEdit::textChanged, this, &UserList::fill);
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& cell) { ask(cell.row()); });
    connect(new QShortcut(Qt::Key_Return, m_table, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            [this] { ask(m_table->currentIndex().row()); });
    m_refresh.follow(workspace, &Workspace::usageChanged);
}

void UserList::fill() {
    const auto& result = m_workspace.simulator().result();
    m_note->setText(result ? tr("Click a user to see why its jobs wait, and when they will start.")
                           : m_workspace.simulator().absence());
    m_users.clear();
    std::vector<FigureRow> rows;
    const std::size_t cycle = m_workspace.cycle();
    const auto soFar = [cycle](const Series& series) {
        return std::reduce(series.begin(),
                           series.begin() + static_cast<std::ptrdiff_t>(std::min(cycle, series.size())));
    };
    for (std::size_t index = 0; result && index < result->submitters.size(); ++index) {
        const SubmitterResult& user = result->submitters[index];
        if (const QString name = toQString(user.name); name.contains(m_filter->text().trimmed(), Qt::CaseInsensitive)) {
            const std::string& group = result->groups[user.group].name;
            const auto priority =
                user.priorityFactor > 0 ? std::optional(user.priority[cycle] * user.priorityFactor) : std::nullopt;
            m_users.push_back({user.name, group});
            rows.push_back({name,
                            {user.usage[cycle], priority, soFar(user.finished), soFar(user.evicted)},
                            m_workspace.document().design()->colours(group)});
        }
    }
    m_table->setRows(std::move(rows));
}

void UserList::ask(int row) {
    if (row >= 0) {
        const User user = m_users.at(static_cast<std::size_t>(row));
        m_workspace.selection().select({user.group});
        emit m_workspace.viewRequested(ViewId::Why);
        emit m_workspace.outlookRequested(toQString(user.name));
    }
}

} // namespace quotalab
