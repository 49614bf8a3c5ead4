#include "ui/promises/promise_row.h"

#include "core/scenario/key_check.h"
#include "core/scenario/situations.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/promises/group_choice.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

QString readWithin(Promise& promise, const QString& text) {
    auto [within, fault] = notation::optionalDuration().read(text);
    promise.within = within;
    return fault;
}

QString readCondition(Promise& promise, const QString& text) {
    promise.condition = text.trimmed().toStdString();
    return {};
}

QString errorsAbout(std::size_t index, const Diagnoses& diagnoses) {
    const std::string key = KeyCheck::entryKey("promises", index);
    QStringList messages;
    for (const Diagnosis& diagnosis : diagnoses) {
        if (diagnosis.problem.where.key.starts_with(key)) {
            messages.append(toQString(diagnosis.problem.message));
        }
    }
    return messages.join(' ');
}

} // namespace

PromiseRow::PromiseRow(Document& document, std::size_t index, GroupNames& groups)
    : m_document(document), m_index(index), m_groups(groups), m_group(new GroupChoice),
      m_wholePool(new QLabel(tr("The pool"))), m_verb(new QComboBox),
      m_amount(addText({tr("Amount"), tr("What is promised")}, sentence::readAmount)),
      m_condition(
          addText({tr("Condition"), tr("A ClassAd expression over the figures of the run as it is")}, readCondition)),
      m_unit(new QComboBox), m_ending(new QLabel),
      m_within(addText({tr("Within"), tr("How long its jobs may have to wait before it has that much"),
                        FieldShape::Half, notation::duration().text(usualWithin)},
                       readWithin)),
      m_remove(new QToolButton), m_fault(plainLabel()) {
    setUpList(*m_group, tr("Group"), &PromiseRow::chooseGroup);
    setUpList(*m_verb, tr("Kind"), &PromiseRow::chooseVerb);
    setUpList(*m_unit, tr("Unit"), &PromiseRow::chooseUnit);
    m_group->setModel(&groups.model);
    m_verb->addItems(sentence::verbLabels());
    m_remove->setText(QStringLiteral(u"\u2715"));
    m_remove->setAutoRaise(true);
    m_remove->setToolTip(tr("Remove this promise"));
    m_remove->setAccessibleName(tr("Remove promise %1").arg(index + 1));
    connect(m_remove, &QToolButton::clicked, this, &PromiseRow::remove);
    layOut();
}

void PromiseRow::setUpList(QComboBox& list, const QString& name, void (PromiseRow::*choose)(int)) {
    list.setAccessibleName(tr("%1 of promise %2").arg(name).arg(m_index + 1));
    list.setFocusPolicy(Qt::StrongFocus);
    ignoreWheel(list);
    connect(&list, &QComboBox::activated, this, choose);
}

FieldEditor* PromiseRow::addText(FieldLook look, Reader read) {
    look.label = tr("%1 of promise %2").arg(look.label).arg(m_index + 1);
    auto* editor = new FieldEditor({look, {}, {}}, *this);
    editor->widget().setToolTip(look.help);
    connect(editor, &FieldEditor::abandoned, this, &PromiseRow::refresh);
    connect(editor, &FieldEditor::finished, this, [this, editor, read = std::move(read)] {
        if (!exists() || !editor->isEdited()) {
            return;
        }
        Promise edited = promise();
        const QString fault = read(edited, editor->text());
        showFault(fault);
        editor->markFaulty(!fault.isEmpty() || !submit(std::move(edited)));
    });
    return editor;
}

void PromiseRow::layOut() {
    // The widths are fixed, so that the sentences line up.
    const int digit = fontMetrics().horizontalAdvance('0');
    m_wholePool->setIndent(digit / 2);
    m_amount->widget().setFixedWidth(8 * digit);
    m_within->widget().setFixedWidth(8 * digit);
    m_amount->widget().setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_within->widget().setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_unit->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    auto* line = new QHBoxLayout;
    line->setSpacing(5);
    for (QWidget* part : QWidgetList{m_group, m_wholePool, m_verb, &m_amount->widget(), &m_condition->widget(), m_unit,
                                     m_ending, &m_within->widget()}) {
        line->addWidget(part, part == &m_condition->widget() ? 1 : 0);
    }
    line->addStretch();
    line->addWidget(m_remove);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(line);
    layout->addWidget(m_fault);
}

QWidgetList PromiseRow::controls() const {
    return {m_group, m_verb, &m_amount->widget(), &m_condition->widget(), m_unit, &m_within->widget(), m_remove};
}

bool PromiseRow::exists() const {
    return m_index < m_document.scenario().promises.size();
}

const Promise& PromiseRow::promise() const {
    return m_document.scenario().promises.at(m_index);
}

void PromiseRow::refresh() {
    const Promise& shown = promise();
    m_group->setVisible(shown.isOfGroup());
    m_wholePool->setVisible(!shown.isOfGroup());
    m_group->showGroup(toQString(shown.group), m_groups.widest);
    m_wholePool->setFixedWidth(m_group->minimumWidth());
    m_verb->setCurrentIndex(static_cast<int>(sentence::verbOf(shown)));

    const auto showText = [](FieldEditor& editor, bool isRelevant, const QString& text) {
        editor.show(text, {});
        editor.markFaulty(false);
        editor.widget().setVisible(isRelevant);
    };
    showText(*m_amount, sentence::hasAmount(shown), sentence::amountText(shown));
    showText(*m_condition, shown.kind == PromiseKind::Holds, toQString(shown.condition));
    showText(*m_within, shown.isFloor(), notation::optionalDuration().text(shown.within));

    if (auto units = sentence::unitsFor(shown, m_document.scenario()); units != m_units) {
        m_units = std::move(units);
        m_unit->clear();
        for (const sentence::Unit& unit : m_units) {
            m_unit->addItem(sentence::labelOf(unit));
        }
    }
    m_unit->setVisible(!m_units.empty());
    m_unit->setCurrentIndex(static_cast<int>(std::ranges::find(m_units, sentence::unitOf(shown)) - m_units.begin()));
    m_ending->setText(sentence::endingOf(shown));
    m_ending->setVisible(!m_ending->text().isEmpty());
    showFault(errorsAbout(m_index, m_document.diagnoses()));
}

void PromiseRow::takeFocus() {
    // With a focus proxy in place of this, Tab would skip the controls before it.
    QWidget* control = promise().isOfGroup() ? m_group : m_verb;
    if (sentence::hasAmount(promise()) && m_fault->isHidden()) {
        control = &m_amount->widget();
    }
    control->setFocus(Qt::TabFocusReason);
}

void PromiseRow::chooseGroup(int row) {
    Promise edited = promise();
    edited.group = m_group->itemText(row).toStdString();
    submit(std::move(edited));
}

void PromiseRow::chooseVerb(int row) {
    Promise edited =
        sentence::withVerb(promise(), static_cast<sentence::Verb>(row), m_group->itemText(0).toStdString());
    if (edited.isOfGroup() && edited.group.empty()) {
        refresh();
        showFault(tr("That promise is about a group, and the config has none yet."));
    } else {
        submit(std::move(edited));
    }
}

void PromiseRow::chooseUnit(int row) {
    Promise edited = sentence::withUnit(promise(), m_units.at(static_cast<std::size_t>(row)));
    // The number stays as it reads. One that cannot be a percentage becomes its share of the pool.
    if (sentence::hasAmount(edited) && !sentence::readAmount(edited, m_amount->text()).isEmpty() &&
        edited.isFraction() != promise().isFraction()) {
        const double total = std::max(1.0, poolTotalOf(m_document.scenario(), edited.resource, 0));
        edited.amount = edited.isFraction() ? std::min(1.0, std::round(edited.amount / total * 1000) / 1000)
                                            : std::round(edited.amount * total);
    }
    submit(std::move(edited));
}

bool PromiseRow::submit(Promise edited) {
    Draft draft{m_document.scenario()};
    draft.scenario.promises.at(m_index) = std::move(edited);
    const QString fault = faultOf(draft, m_document.scenario());
    if (!fault.isEmpty()) {
        showFault(fault);
        return false;
    }
    m_document.change(&Scenario::promises, std::move(draft.scenario.promises), tr("edit of a promise"));
    refresh();
    return true;
}

void PromiseRow::remove() {
    std::vector<Promise> promises = m_document.scenario().promises;
    promises.erase(promises.begin() + static_cast<std::ptrdiff_t>(m_index));
    m_document.change(&Scenario::promises, std::move(promises), tr("removal of a promise"));
}

void PromiseRow::showFault(const QString& fault) {
    m_fault->setText(fault);
    m_fault->setVisible(!fault.isEmpty());
    tint(*m_fault, errorColour(palette()));
}

} // namespace quotalab
