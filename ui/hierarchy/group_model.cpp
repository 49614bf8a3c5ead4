#include "ui/hierarchy/group_model.h"

#include "core/config/edit.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/hierarchy/group_edits.h"
#include "ui/hierarchy/group_order.h"
#include "ui/hierarchy/quota_text.h"

#include <QByteArrayList>
#include <QMimeData>
#include <QModelIndexList>
#include <QTimer>

#include <algorithm>
#include <span>

namespace quotalab {
namespace {

constexpr const char* groupsMimeType = "application/x-quotalab-groups";

GroupId groupAt(const QModelIndex& index) {
    return index.isValid() ? GroupId(index.internalId()) : GroupTree::root;
}

bool haveSameGroups(const Design& left, const Design& right) {
    return std::ranges::equal(left.settings.negotiator.groups, right.settings.negotiator.groups, {},
                              &GroupSettings::name, &GroupSettings::name);
}

} // namespace

GroupModel::GroupModel(Workspace& workspace, QObject* parent)
    : QAbstractItemModel(parent), m_workspace(workspace), m_design(workspace.document().design()),
      m_shares(workspace.sharesNow()) {
    connect(&workspace, &Workspace::sharesChanged, this, &GroupModel::follow);
    connect(&workspace.advisor(), &Advisor::changed, this, &GroupModel::follow, Qt::QueuedConnection);
    connect(&workspace, &Workspace::cycleChanged, this, [this] {
        m_shares = m_workspace.sharesNow();
        m_usage = m_workspace.usageNow();
        announceChanged(AmountColumn, UsageColumn);
    });
    orderRows();
    markProblems();
}

void GroupModel::orderRows() {
    m_children = decltype(m_children)(m_design->tree.size());
    for (const GroupId id : m_design->tree.ids()) {
        m_children[id] = childrenInOrder(m_design->tree, id);
    }
}

void GroupModel::follow() {
    const bool sameRows = haveSameGroups(*m_design, *m_workspace.document().design());
    if (!sameRows) {
        beginResetModel();
    }
    m_design = m_workspace.document().design();
    m_shares = m_workspace.sharesNow();
    m_usage = m_workspace.usageNow();
    markProblems();
    if (!sameRows) {
        orderRows();
        endResetModel();
        return;
    }
    emit headerDataChanged(Qt::Horizontal, AmountColumn, AmountColumn);
    announceChanged(QuotaColumn, UsageColumn);
}

void GroupModel::markProblems() {
    m_problems = decltype(m_problems)(m_design->tree.size());
    for (const Diagnosis& diagnosis : m_workspace.document().diagnoses()) {
        // One warning on every leaf would hide the marks that are about one group.
        constexpr std::size_t mostMarked = 3;
        const bool isWide = diagnosis.problem.severity != Severity::Error && diagnosis.groups.size() > mostMarked;
        for (const std::string& name : std::span(diagnosis.groups).first(isWide ? 1 : diagnosis.groups.size())) {
            if (const GroupId id = m_design->tree.find(name); id.valid() && !m_problems[id]) {
                m_problems[id] = diagnosis.problem;
            }
        }
    }
    if (const auto& study = m_workspace.advisor().study()) {
        for (const Finding& finding : study->findings) {
            // The other findings are about the pool, and no one group is to blame or to pity.
            const bool isOfGroup = finding.of == Harm::Shortfall || finding.of == Harm::Cliff;
            if (const GroupId id = m_design->tree.find(finding.group); isOfGroup && id.valid() && !m_problems[id]) {
                m_problems[id] = {Severity::Warning, std::string(codeOf(finding.kind)), {}, finding.message};
            }
        }
    }
}

void GroupModel::announceChanged(int firstColumn, int lastColumn) {
    for (const GroupId id : m_design->tree.ids()) {
        const QModelIndex parent = id == GroupTree::root ? QModelIndex() : indexOf(id, NameColumn);
        if (const int rows = rowCount(parent); rows > 0) {
            emit dataChanged(index(0, firstColumn, parent), index(rows - 1, lastColumn, parent));
        }
    }
}

const std::string& GroupModel::nameAt(const QModelIndex& index) const {
    return m_design->tree[groupAt(index)].settings.name;
}

QModelIndex GroupModel::indexOf(std::string_view name, int column) const {
    const GroupId id = m_design->tree.find(name);
    return id.valid() ? indexOf(id, column) : QModelIndex();
}

QModelIndex GroupModel::indexOf(GroupId id, int column) const {
    const GroupTree& tree = m_design->tree;
    // The root is not among its own children, which puts it after the last.
    const auto& siblings = m_children[id == GroupTree::root ? id : tree[id].parent];
    return createIndex(static_cast<int>(std::ranges::find(siblings, id) - siblings.begin()), column, id.index());
}

QModelIndex GroupModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    const auto& children = m_children[groupAt(parent)];
    const GroupId id = row < std::ssize(children) ? children[static_cast<std::size_t>(row)] : GroupTree::root;
    return createIndex(row, column, id.index());
}

QModelIndex GroupModel::parent(const QModelIndex& child) const {
    const GroupId parent = m_design->tree[groupAt(child)].parent;
    return parent.valid() && parent != GroupTree::root ? indexOf(parent, NameColumn) : QModelIndex();
}

int GroupModel::rowCount(const QModelIndex& parent) const {
    const auto children = static_cast<int>(m_design->tree[groupAt(parent)].children.size());
    if (!parent.isValid()) {
        return children + 1;
    }
    return parent.column() == NameColumn && groupAt(parent) != GroupTree::root ? children : 0;
}

int GroupModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant GroupModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (section == NameColumn ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }
    const QStringList titles{tr("Group"), tr("Quota"),
                             toQString(prose::capitalised(m_shares.unit.plural().toStdString())), tr("Pool"),
                             tr("Uses")};
    if (role == Qt::ToolTipRole) {
        return QStringList{{},
                           tr("The setting: a share of the parent, or a fixed amount"),
                           tr("What the quota comes to, in the pool as it is at the cursor"),
                           tr("The same, as a share of the whole pool"),
                           tr("What the group and its subgroups use in the cycle at the cursor")}
            .value(section);
    }
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

QVariant GroupModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return textOf(groupAt(index), index.column(), role == Qt::EditRole);
    case Qt::ToolTipRole:
        return plainToolTip(toolTipOf(groupAt(index)));
    case Qt::DecorationRole:
        if (const auto& problem = m_problems[groupAt(index)]; problem && index.column() == QuotaColumn) {
            return severityIcon(problem->severity);
        }
        return index.column() == NameColumn ? m_design->colours(nameAt(index)) : QVariant();
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    default:
        return {};
    }
}

QString GroupModel::textOf(GroupId id, int column, bool isExact) const {
    const Group& group = m_design->tree[id];
    const bool isRoot = id == GroupTree::root;
    const double amount = isRoot ? m_shares.quotas[id].own : m_shares.quotas[id].subtree;
    const TypedQuota quota{group.settings.quotaKind, group.settings.quota};
    switch (column) {
    case NameColumn:
        return groupLabel(group.settings.name).section('.', -1);
    case QuotaColumn:
        return isRoot ? tr("the rest") : quotaText(isExact ? quota : rounded(quota), m_shares.unit);
    case AmountColumn:
        return figureText(amount);
    case ShareColumn:
        return percentText(amount, m_shares.poolSize);
    default:
        return m_usage ? figureText(isRoot ? (*m_usage)[id].own : (*m_usage)[id].subtree) : QString();
    }
}

QString GroupModel::toolTipOf(GroupId id) const {
    if (id == GroupTree::root) {
        return tr("Users in no group get what the top groups' quotas leave of the pool.");
    }
    const GroupSettings& group = m_design->tree[id].settings;
    const QString setting =
        group.quotaKind == QuotaKind::Static
            ? tr("A fixed amount, set by GROUP_QUOTA_%1.")
            : tr("A share of what its parent has after static quotas,\nset by GROUP_QUOTA_DYNAMIC_%1.");
    return toQString(group.name) + ": " + quotaText({group.quotaKind, group.quota}, m_shares.unit) + '\n' +
           setting.arg(toQString(group.name)) + '\n' +
           tr("It comes to %1, with %2 for the group's own users.\nDouble-click the quota to change it.")
               .arg(countText(m_shares.quotas[id].subtree, m_shares.unit), amountText(m_shares.quotas[id].own)) +
           (m_problems[id] ? "\n\n" + toQString(m_problems[id]->message) : QString());
}

Qt::ItemFlags GroupModel::flags(const QModelIndex& index) const {
    const bool isGroup = groupAt(index) != GroupTree::root;
    return QAbstractItemModel::flags(index)
        .setFlag(Qt::ItemIsEditable, isGroup && index.column() <= QuotaColumn)
        .setFlag(Qt::ItemIsDragEnabled, isGroup)
        .setFlag(Qt::ItemIsDropEnabled);
}

bool GroupModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    // A quota's text is rounded, so reading it back could alter one that nobody touched.
    if (value == data(index, role)) {
        return true;
    }
    const GroupSettings group = m_design->tree[groupAt(index)].settings;
    if (index.column() == QuotaColumn) {
        return setQuota(group, value.toString());
    }
    // The rows change, which must wait until the editor has closed.
    QTimer::singleShot(0, this, [this, name = group.name, leaf = value.toString().trimmed().toStdString()] {
        GroupEdits(m_workspace).rename(name, leaf);
    });
    return true;
}

bool GroupModel::setQuota(const GroupSettings& group, const QString& text) {
    const auto [typed, problems] = parseQuota(text, group.quotaKind, m_shares.unit);
    if (!typed) {
        emit m_workspace.refused(tr("The quota is unchanged. %1").arg(toQString(problems.front().message)));
        return false;
    }
    const GroupEdits edits(m_workspace);
    edits.setQuota(m_workspace.selection().contains(group.name) ? edits.selected() : GroupEdits::Names{group.name},
                   *typed);
    return true;
}

QStringList GroupModel::mimeTypes() const {
    return {groupsMimeType};
}

QMimeData* GroupModel::mimeData(const QModelIndexList& indexes) const {
    QByteArrayList names;
    for (const QModelIndex& index : indexes) {
        if (index.column() == NameColumn) {
            names.append(QByteArray::fromStdString(nameAt(index)));
        }
    }
    auto* data = new QMimeData;
    data->setData(groupsMimeType, names.join(' '));
    return data;
}

bool GroupModel::dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                              const QModelIndex& parent) {
    GroupEdits::Names names;
    for (const QByteArray& name : data->data(groupsMimeType).split(' ')) {
        names.push_back(name.toStdString());
    }
    QTimer::singleShot(0, this,
                       [this, names, target = nameAt(parent)] { GroupEdits(m_workspace).move(names, target); });
    return true;
}

} // namespace quotalab
