#include "ui/editors/knob_row.h"

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/values.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

#include <algorithm>

namespace quotalab {
namespace {

QString detailOf(const config::Knob& knob, const std::string& name) {
    QString detail = toQString(name);
    if (knob.machine != config::Machine::CentralManager) {
        detail += knob.machine == config::Machine::Execute ? KnobRow::tr(" · set it on the execute machines")
                                                           : KnobRow::tr(" · set it on the submit machines");
    }
    return knob.isSimulated ? detail : detail + KnobRow::tr(" · not simulated");
}

} // namespace

KnobRow::KnobRow(Document& document, const config::Knob& knob, std::string name)
    : m_document(document), m_knob(knob), m_name(std::move(name)), m_problem(plainLabel()) {
    const QString usual = knob.defaultValue.empty() ? tr("not set") : toQString(knob.defaultValue);
    if (knob.type == config::KnobType::Boolean) {
        m_choice = new QComboBox;
        m_choice->addItems({tr("Default (%1)").arg(usual), "True", "False"});
        connect(m_choice, &QComboBox::activated, this,
                [this](int row) { commit(row == 0 ? QString() : m_choice->itemText(row)); });
    } else {
        m_text = new QLineEdit;
        m_text->setPlaceholderText(usual);
        m_text->setToolTip(plainToolTip(tr("Leave it empty for the default: %1").arg(usual)));
        connect(m_text, &QLineEdit::editingFinished, this, [this] {
            if (m_text->isModified()) {
                m_text->setModified(false);
                commit(m_text->text().trimmed());
            }
        });
    }
    layOutSetting(*this, toQString(knob.help), detailOf(knob, m_name),
                  m_choice ? static_cast<QWidget*>(m_choice) : m_text);
    static_cast<QGridLayout*>(layout())->addWidget(m_problem, 2, 0, 1, 2);
}

bool KnobRow::mentions(const QString& text) const {
    return toQString(m_name + " " + std::string(m_knob.help)).contains(text, Qt::CaseInsensitive);
}

void KnobRow::commit(const QString& value) {
    const Config& config = m_document.scenario().config;
    m_document.change(&Scenario::config,
                      value.isEmpty() ? withoutKnob(config, m_name) : withKnob(config, m_name, value.toStdString()),
                      toQString(m_name));
}

void KnobRow::showValue() {
    const config::SetKnobs& knobs = m_document.design()->knobs;
    const auto set = knobs.find(lowerCase(m_name));
    const QString written = toQString(m_document.design()->written(m_name)).replace('\n', ' ');
    if (m_choice) {
        const auto truth = written.isEmpty() ? std::nullopt : config::toBoolean(set->second.value);
        m_choice->setPlaceholderText(written);
        m_choice->setCurrentIndex(written.isEmpty() ? 0 : !truth ? -1 : *truth ? 1 : 2);
    } else if (m_text->text() != written) {
        m_text->setText(written);
        m_text->setCursorPosition(0);
    }

    const Diagnoses& diagnoses = m_document.diagnoses();
    const auto found = std::ranges::find_if(diagnoses, [&](const Diagnosis& diagnosis) {
        return set != knobs.end() && diagnosis.problem.where == set->second.where;
    });
    m_problem->setVisible(found != diagnoses.end());
    if (found != diagnoses.end()) {
        m_problem->setText(toQString(found->problem.message));
        tint(*m_problem,
             found->problem.severity == Severity::Error ? errorColour(palette()) : warningColour(palette()));
    }
}

} // namespace quotalab
