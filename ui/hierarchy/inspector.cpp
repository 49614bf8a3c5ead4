#include "ui/hierarchy/inspector.h"

#include "core/base/text.h"
#include "core/config/values.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/target_promises.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

#include <algorithm>
#include <cmath>
#include <functional>

namespace quotalab {
namespace {

enum SwitchRow { PoolDefaultRow, OnRow, OffRow };

/// What all the groups agree on, or nothing.
template <typename Read>
auto commonTo(const GroupEdits::Names& names, Read read) {
    const auto first = read(names.front());
    const bool agree = std::ranges::all_of(names, [&](const std::string& name) { return read(name) == first; });
    return agree ? std::optional(first) : std::nullopt;
}

/// Shows only the decimals that the number has.
class ShortSpinBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override { return QString::number(value, 'g', 10); }
};

} // namespace

Inspector::Inspector(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_edits(workspace), m_title(plainLabel({}, Emphasis::Strong)),
      m_fields(new QWidget), m_kind(new QButtonGroup(this)), m_quota(new ShortSpinBox), m_target(new QLineEdit),
      m_siblingsFill(new QCheckBox(tr("Rebalance"))), m_factor(new QLineEdit) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 4);
    layout->addWidget(m_title);
    layout->addWidget(m_fields);
    layout->addStretch();
    auto* form = new QFormLayout(m_fields);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);

    addQuotaRows(*form);
    addTargetRows(*form);
    m_surplus = addSwitchRow(*form, GroupSwitch::Surplus, tr("Surplus"),
                             tr("Whether it may use quota that others leave unused (GROUP_ACCEPT_SURPLUS)."));
    m_autoregroup = addSwitchRow(*form, GroupSwitch::Autoregroup, tr("Autoregroup"),
                                 tr("Whether its users also compete for what is left at the end of a cycle,\n"
                                    "by user priority alone (GROUP_AUTOREGROUP)."));
    addFactorRow(*form);
    setFocusProxy(m_quota);

    connect(&workspace.selection(), &Selection::changed, this, [this] {
        m_stepping = m_workspace.document().newGesture();
        m_target->setModified(false);
        fill();
    });
    connect(&workspace, &Workspace::usageChanged, this, &Inspector::fill);
    fill();
}

void Inspector::addQuotaRows(QFormLayout& form) {
    auto* row = new QHBoxLayout;
    row->setSpacing(space::usual);
    row->addWidget(m_quota, 1);
    const auto addKind = [&](QuotaKind kind, const QString& label, const QString& help) {
        auto* button = new QRadioButton(label);
        button->setToolTip(help + tr(" Switching keeps the amount."));
        m_kind->addButton(button, static_cast<int>(kind));
        row->addWidget(button);
    };
    addKind(QuotaKind::Dynamic, tr("Dynamic"), tr("A share of the parent, which grows with the pool."));
    addKind(QuotaKind::Static, tr("Static"), tr("A fixed amount, taken before the dynamic siblings'."));
    form.addRow(tr("Quota"), row);

    m_quota->setAccessibleName(tr("Quota"));
    m_quota->setDecimals(6);
    m_quota->setLocale(QLocale::c());
    m_quota->setKeyboardTracking(false);
    m_quota->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_quota->setMinimumWidth(80);
    connect(m_kind, &QButtonGroup::idClicked, this,
            [this](int kind) { m_edits.setKind(m_edits.selected(), static_cast<QuotaKind>(kind)); });
    connect(m_quota, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        const QString text = QString::number(value, 'f', m_quota->decimals()) + m_quota->suffix();
        if (const auto quota = parseQuota(text, QuotaKind::Static, m_workspace.shares().unit).value) {
            m_edits.setQuota(m_edits.selected(), *quota, m_stepping);
        }
    });
    connect(m_quota, &QDoubleSpinBox::editingFinished, this,
            [this] { m_stepping = m_workspace.document().newGesture(); });
}

void Inspector::addTargetRows(QFormLayout& form) {
    m_target->setAccessibleName(tr("Target"));
    m_target->setPlaceholderText(tr("Type % or cores"));
    m_target->setToolTip(
        tr("Type what the group should come to, such as \"41 % of the pool\", \"20 % of the parent\" or\n"
           "\"1,200 cores\", and press Enter. The setting that gives it is worked out, and the\n"
           "target is remembered as the group's promise."));
    m_siblingsFill->setToolTip(tr("Hold the parent's total fixed: the siblings give up what this group gains,\n"
                                  "and take up what it frees, in proportion to their quotas."));
    auto* target = new QHBoxLayout;
    target->setSpacing(space::usual);
    target->addWidget(m_target, 1);
    target->addWidget(m_siblingsFill);
    form.addRow(tr("Target"), target);
    connect(m_target, &QLineEdit::returnPressed, this, &Inspector::applyTarget);

    auto* siblings = new QHBoxLayout;
    siblings->setSpacing(space::usual);
    const auto addButton = [&](const QString& label, const QString& help, auto edit) {
        auto* button = new QPushButton(label);
        button->setToolTip(help);
        connect(button, &QPushButton::clicked, this, [this, edit] { std::invoke(edit, m_edits, m_edits.selected()); });
        siblings->addWidget(button);
    };
    addButton(tr("Normalise"), tr("Scale the group and its siblings to add up to 100 %."), &GroupEdits::normalise);
    addButton(tr("Even shares"), tr("Give the group and its siblings the same share."), &GroupEdits::shareEvenly);
    form.addRow(tr("Siblings"), siblings);
}

QComboBox* Inspector::addSwitchRow(QFormLayout& form, GroupSwitch which, const QString& label, const QString& help) {
    auto* box = new QComboBox;
    box->addItems({QString(), tr("On"), tr("Off")});
    box->setAccessibleName(label);
    box->setToolTip(help);
    form.addRow(label, box);
    connect(box, &QComboBox::activated, this, [this, which](int row) {
        m_edits.setSwitch(m_edits.selected(), which,
                          row == PoolDefaultRow ? std::nullopt : std::optional(row == OnRow));
    });
    return box;
}

void Inspector::addFactorRow(QFormLayout& form) {
    m_factor->setAccessibleName(tr("Priority factor"));
    m_factor->setToolTip(
        tr("Multiplies the priority of the group's new users, and lower is better (GROUP_PRIO_FACTOR).\n"
           "It orders users within a turn, and does not change the group's quota."));
    form.addRow(tr("Priority factor"), m_factor);
    connect(m_factor, &QLineEdit::editingFinished, this, &Inspector::applyFactor);
}

void Inspector::applyTarget() {
    const auto [target, problems] = parseTarget(m_target->text(), m_workspace.shares().unit);
    if (!target) {
        emit m_workspace.refused(toQString(problems.front().message));
        return;
    }
    if (m_edits.reach(m_edits.selected(), *target, m_siblingsFill->isChecked())) {
        m_target->setModified(false);
        fill();
    }
}

void Inspector::applyFactor() {
    if (!m_factor->isModified()) {
        return;
    }
    m_factor->setModified(false);
    const std::string text = m_factor->text().trimmed().toStdString();
    if (const auto factor = config::toNumber(text); text.empty() || factor >= 1.0) {
        m_edits.setFactor(m_edits.selected(), factor);
    } else {
        emit m_workspace.refused(tr("A priority factor is a number of 1 or more. Leave it empty for the default."));
    }
    fill();
}

void Inspector::fill() {
    const GroupEdits::Names names = m_edits.selected();
    m_fields->setEnabled(!names.empty());
    fillTarget(names);
    if (names.empty()) {
        m_title->setText(m_workspace.selection().groups().empty()
                             ? tr("No group is selected")
                             : tr("Ungrouped users get what the top groups leave"));
        for (QComboBox* box : {m_surplus, m_autoregroup}) {
            box->setPlaceholderText({});
            box->setCurrentIndex(-1);
        }
        return;
    }
    const Design& design = *m_workspace.document().design();
    const PoolShares& shares = m_workspace.shares();
    double amount = 0;
    for (const std::string& name : names) {
        amount += shares.quotas[design.tree.find(name)].subtree;
    }
    m_title->setText(
        names.size() > 1
            ? countText(static_cast<double>(names.size()), "group")
            : (m_workspace.sharesNow().poolSize == shares.poolSize ? tr("%1: %2, %3 of the pool")
                                                                   : tr("%1: %2, %3 of the pool as the run starts"))
                  .arg(toQString(names.front()), countText(amount, shares.unit), percentText(amount, shares.poolSize)));
    fillQuota(names);
    fillSwitch(*m_surplus, GroupSwitch::Surplus, names);
    fillSwitch(*m_autoregroup, GroupSwitch::Autoregroup, names);
    const auto factor = commonTo(names, [&](const std::string& name) {
        return design.tree[design.tree.find(name)].settings.priorityFactor.value_or(0);
    });
    if (!m_factor->isModified()) {
        m_factor->setText(factor.value_or(0) != 0 ? toQString(numberText(*factor)) : QString());
    }
    m_factor->setPlaceholderText(
        factor ? tr("Pool default (%1)").arg(amountText(design.settings.negotiator.defaultPriorityFactor))
               : tr("Mixed"));
}

void Inspector::fillTarget(const GroupEdits::Names& names) {
    // A result that arrives in the middle of typing must not wipe it.
    if (m_target->isModified()) {
        return;
    }
    QString text;
    if (!names.empty() && !m_workspace.document().scenario().promises.empty()) {
        const TargetPromises promises(m_workspace);
        text = commonTo(names, [&](const std::string& name) { return promises.textOf(name); }).value_or(QString());
    }
    if (text != m_target->text()) {
        m_target->setText(text);
    }
}

void Inspector::fillQuota(const GroupEdits::Names& names) {
    const Design& design = *m_workspace.document().design();
    const auto settingsOf = [&](const std::string& name) { return design.tree[design.tree.find(name)].settings; };
    const auto kind = commonTo(names, [&](const std::string& name) { return settingsOf(name).quotaKind; });
    m_kind->setExclusive(false);
    for (QAbstractButton* button : m_kind->buttons()) {
        button->setChecked(kind && m_kind->id(button) == static_cast<int>(*kind));
    }
    m_kind->setExclusive(true);

    const GroupSettings first = settingsOf(names.front());
    const bool isStatic = first.quotaKind == QuotaKind::Static;
    const double value = isStatic ? first.quota : first.quota * 100;
    const QString suffix = isStatic ? ' ' + m_workspace.shares().unit.plural() : " %";
    m_quota->setEnabled(kind.has_value());
    // A result that arrives in the middle of typing must not wipe it.
    if (!m_quota->hasFocus() || suffix != m_quota->suffix() || std::abs(value - m_quota->value()) > 1e-6) {
        const QSignalBlocker blocker(m_quota);
        m_quota->setSuffix(suffix);
        m_quota->setMaximum(isStatic ? std::numeric_limits<int>::max() : 100);
        m_quota->setValue(value);
    }
}

void Inspector::fillSwitch(QComboBox& box, GroupSwitch which, const GroupEdits::Names& names) {
    const Design& design = *m_workspace.document().design();
    const bool isSurplus = which == GroupSwitch::Surplus;
    const bool poolDefault =
        isSurplus ? design.settings.negotiator.acceptSurplus : design.settings.negotiator.autoregroup;
    box.setItemText(PoolDefaultRow, poolDefault ? tr("Pool default (on)") : tr("Pool default (off)"));
    const auto row = commonTo(names, [&](const std::string& name) -> int {
        const GroupSettings& group = design.tree[design.tree.find(name)].settings;
        const bool isOn = isSurplus ? group.acceptSurplus : group.autoregroup;
        return design.written(GroupEdits::knobName(which, name)).empty() ? PoolDefaultRow : isOn ? OnRow : OffRow;
    });
    box.setPlaceholderText(tr("Mixed"));
    box.setCurrentIndex(row.value_or(-1));
}

} // namespace quotalab
