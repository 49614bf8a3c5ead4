#include "ui/editors/settings_form.h"

#include "core/base/text.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/editors/experiment_rows.h"
#include "ui/editors/knob_row.h"
#include "ui/editors/settings_sections.h"
#include "ui/forms/form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {

SettingsForm::SettingsForm(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_search(new QLineEdit), m_rows(new QVBoxLayout),
      m_noMatch(plainLabel({}, Emphasis::Muted)) {
    m_search->setPlaceholderText(tr("Search the settings"));
    m_search->setAccessibleName(tr("Search the settings"));
    m_search->setClearButtonEnabled(true);
    auto* content = new QWidget;
    content->setLayout(m_rows);
    m_rows->setSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 0);
    layout->setSpacing(0);
    layout->addWidget(m_search);
    layout->addWidget(scrolled(content));
    setFocusProxy(m_search);
    connect(m_search, &QLineEdit::textChanged, this, &SettingsForm::filter);
    m_refresh.follow(workspace.document(), &Document::changed);
    build();
}

void SettingsForm::build() {
    addHeading(tr("Ready choices"));
    for (const config::PolicyChoice& choice : config::policyChoices()) {
        addPolicyRow(choice);
    }
    for (SettingsSection& section : settingsSections()) {
        addHeading(section.heading);
        if (!section.fields.empty()) {
            place(new Form(m_workspace.document(), std::move(section.fields)));
        }
        for (const config::Knob* knob : section.knobs) {
            place(m_knobRows.emplace_back(new KnobRow(m_workspace.document(), *knob, std::string(knob->name))));
            if (knob->name == "CONCURRENCY_LIMIT_DEFAULT") {
                addNewLimitRow();
            }
        }
    }
    addHeading(tr("Experiments, which are not available in HTCondor"));
    for (QWidget* row : createExperimentRows(m_workspace.document())) {
        place(row);
    }
    m_rows->addWidget(m_noMatch);
    m_rows->addStretch();
}

void SettingsForm::addHeading(const QString& text) {
    QLabel* heading = plainLabel(text, Emphasis::Strong);
    heading->setContentsMargins(0, m_parts.empty() ? 0 : 12, 0, 2);
    m_rows->addWidget(heading);
    m_parts.push_back({heading});
}

void SettingsForm::place(QWidget* row) {
    m_rows->addWidget(m_parts.back().rows.emplace_back(row));
}

void SettingsForm::addRow(const QString& help, const QString& detail, QWidget* field) {
    auto* row = new QWidget;
    layOutSetting(*row, help, detail, field);
    place(row);
}

void SettingsForm::addPolicyRow(const config::PolicyChoice& choice) {
    auto* box = new QComboBox;
    box->setPlaceholderText(tr("Your own expression, below"));
    for (const config::Policy& policy : choice.policies) {
        box->addItem(toQString(policy.label));
    }
    addRow(toQString(choice.title), toQString(choice.policies.front().knobs.back().name), box);
    static_cast<QGridLayout*>(m_parts.back().rows.back()->layout())->setColumnStretch(1, 6);
    m_policies.emplace_back(box, choice);
    connect(box, &QComboBox::activated, this, [this, choice](int row) {
        Document& document = m_workspace.document();
        document.change(&Scenario::config,
                        config::withPolicy(document.scenario().config, choice.policies[static_cast<std::size_t>(row)]),
                        tr("choice of policy"));
    });
}

void SettingsForm::addNewLimitRow() {
    m_limitRows = new QVBoxLayout;
    m_rows->addLayout(m_limitRows);
    m_limitPart = m_parts.size() - 1;
    auto* name = new QLineEdit;
    name->setPlaceholderText(tr("its name, such as matlab"));
    addRow(tr("Type the name that jobs give in concurrency_limits, and press Enter."), tr("New limit"), name);
    connect(name, &QLineEdit::returnPressed, this, [this, name] {
        Document& document = m_workspace.document();
        const std::string knob = upperCase(name->text().trimmed().toStdString()) + "_LIMIT";
        if (!isKnobName(knob) || knob == "_LIMIT") {
            emit m_workspace.refused(tr("A limit's name has only letters, digits, \"_\" and \".\"."));
        } else if (document.design()->written(knob).empty()) {
            name->clear();
            document.change(&Scenario::config, withKnob(document.scenario().config, knob, "10"), tr("new limit"));
        }
    });
}

void SettingsForm::addRowsForNewLimits() {
    for (const auto& [name, set] : m_workspace.document().design()->knobs) {
        const bool hasRow = std::ranges::any_of(
            m_knobRows, [&name = name](KnobRow* row) { return equalIgnoringCase(row->name(), name); });
        if (set.knob->name.find("<name>") != std::string_view::npos && !hasRow) {
            m_limitRows->addWidget(
                m_knobRows.emplace_back(new KnobRow(m_workspace.document(), *set.knob, upperCase(name))));
            m_parts[m_limitPart].rows.push_back(m_knobRows.back());
        }
    }
}

void SettingsForm::refresh() {
    addRowsForNewLimits();
    for (KnobRow* row : m_knobRows) {
        row->showValue();
    }
    for (const auto& [box, choice] : m_policies) {
        const auto followed = std::ranges::find_if(choice.policies, [&](const config::Policy& policy) {
            return config::follows(m_workspace.document().design()->knobs, policy);
        });
        box->setCurrentIndex(followed == choice.policies.end() ? -1
                                                               : static_cast<int>(followed - choice.policies.begin()));
    }
    filter(m_search->text());
}

void SettingsForm::filter(const QString& text) {
    const QString wanted = text.trimmed();
    const auto mentionsIt = [&](const QLabel* label) { return label->text().contains(wanted, Qt::CaseInsensitive); };
    bool isFound = false;
    for (const auto& [heading, rows] : m_parts) {
        bool showsAny = false;
        for (QWidget* row : rows) {
            const auto* knob = qobject_cast<KnobRow*>(row);
            const bool exists = !knob || config::findKnob(knob->name()) ||
                                !m_workspace.document().design()->written(knob->name()).empty();
            const bool isShown =
                exists &&
                (mentionsIt(heading) ||
                 (knob ? knob->mentions(wanted) : std::ranges::any_of(row->findChildren<QLabel*>(), mentionsIt)));
            row->setVisible(isShown);
            showsAny |= isShown;
        }
        heading->setVisible(showsAny);
        isFound |= showsAny;
    }
    m_noMatch->setText(
        tr("No setting mentions \"%1\". A group's own knobs are on the Groups page, and any other knob can "
           "be typed into the config's text.")
            .arg(wanted));
    m_noMatch->setHidden(isFound);
}

} // namespace quotalab
