#include "ui/editors/settings_form.h"

#include "core/base/text.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/editors/experiment_rows.h"
#include "ui/editors/knob_row.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

#include <algorithm>
#include <map>

namespace quotalab {
namespace {

bool isPoolWide(const config::Knob& knob) {
    return knob.stem() == knob.name && knob.name != "GROUP_NAMES";
}

/// The heading of the part of the table that starts with this knob.
QString headingBefore(const config::Knob& knob) {
    const std::map<std::string_view, QString> headings{
        {"GROUP_ACCEPT_SURPLUS", SettingsForm::tr("Sharing between groups")},
        {"PRIORITY_HALFLIFE", SettingsForm::tr("User priorities")},
        {"NEGOTIATOR_CONSIDER_PREEMPTION", SettingsForm::tr("Matching and preemption")},
        {"CONCURRENCY_LIMIT_DEFAULT", SettingsForm::tr("Concurrency limits")},
        {"SLOT_WEIGHT", SettingsForm::tr("On execute and submit machines")},
        {"ALLOW_PSLOT_PREEMPTION", SettingsForm::tr("Exported, but not simulated")}};
    const auto found = headings.find(knob.name);
    return found == headings.end() ? QString() : found->second;
}

} // namespace

SettingsForm::SettingsForm(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_search(new QLineEdit), m_rows(new QVBoxLayout) {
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
    for (const config::Knob& knob : config::knobs()) {
        if (!isPoolWide(knob)) {
            continue;
        }
        if (const QString heading = headingBefore(knob); !heading.isEmpty()) {
            addHeading(heading);
        }
        m_rows->addWidget(m_knobRows.emplace_back(new KnobRow(m_workspace.document(), knob, std::string(knob.name))));
        if (knob.name == "CONCURRENCY_LIMIT_DEFAULT") {
            addNewLimitRow();
        }
    }
    addHeading(tr("Several negotiators"));
    addLocalNameRow();
    addHeading(tr("Experiments, which are not available in HTCondor"));
    for (QWidget* row : createExperimentRows(m_workspace.document())) {
        m_rows->addWidget(m_otherRows.emplace_back(row));
    }
    m_rows->addStretch();
}

void SettingsForm::addHeading(const QString& text) {
    QLabel* heading = plainLabel(text, Emphasis::Strong);
    heading->setContentsMargins(0, m_otherRows.empty() ? 0 : 12, 0, 2);
    m_rows->addWidget(m_otherRows.emplace_back(heading));
}

void SettingsForm::addRow(const QString& help, const QString& detail, QWidget* field) {
    auto* row = new QWidget;
    layOutSetting(*row, help, detail, field);
    m_rows->addWidget(m_otherRows.emplace_back(row));
}

void SettingsForm::addPolicyRow(const config::PolicyChoice& choice) {
    auto* box = new QComboBox;
    box->setPlaceholderText(tr("Your own expression, below"));
    for (const config::Policy& policy : choice.policies) {
        box->addItem(toQString(policy.label));
    }
    addRow(toQString(choice.title), toQString(choice.policies.front().knobs.back().name), box);
    static_cast<QGridLayout*>(m_otherRows.back()->layout())->setColumnStretch(1, 6);
    m_policies.emplace_back(box, choice);
    connect(box, &QComboBox::activated, this, [this, choice](int row) {
        Document& document = m_workspace.document();
        document.change(&Scenario::config,
                        config::withPolicy(document.scenario().config, choice.policies[static_cast<std::size_t>(row)]),
                        tr("choice of policy"));
    });
}

void SettingsForm::addLocalNameRow() {
    m_localName = new QLineEdit;
    m_localName->setPlaceholderText(tr("none"));
    addRow(tr("The local name of the negotiator to simulate. Settings that start with it and a dot then win."),
           tr("Local name"), m_localName);
    connect(m_localName, &QLineEdit::editingFinished, this, [this] {
        Config config = m_workspace.document().scenario().config;
        config.localName = m_localName->text().trimmed().toStdString();
        m_workspace.document().changeGroups(std::move(config), tr("local name"));
    });
}

void SettingsForm::addNewLimitRow() {
    m_limitRows = new QVBoxLayout;
    m_rows->addLayout(m_limitRows);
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
    m_localName->setText(toQString(m_workspace.document().scenario().config.localName));
    filter(m_search->text());
}

void SettingsForm::filter(const QString& text) {
    for (KnobRow* row : m_knobRows) {
        const bool exists =
            config::findKnob(row->name()) || !m_workspace.document().design()->written(row->name()).empty();
        row->setVisible(exists && row->mentions(text.trimmed()));
    }
    for (QWidget* row : m_otherRows) {
        const auto labels = row->findChildren<QLabel*>();
        row->setVisible(text.trimmed().isEmpty() || std::ranges::any_of(labels, [&](const QLabel* label) {
                            return label->text().contains(text.trimmed(), Qt::CaseInsensitive);
                        }));
    }
}

} // namespace quotalab
