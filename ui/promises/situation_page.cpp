#include "ui/promises/situation_page.h"

#include "core/base/text.h"
#include "core/scenario/key_check.h"
#include "core/scenario/limits.h"
#include "core/scenario/situations.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QLabel>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSpinBox>

#include <algorithm>

namespace quotalab {
namespace {

// allSituationsOf() has the two sized pools at these places.
constexpr std::size_t poolDownEntry = 2;
constexpr std::size_t poolUpEntry = 3;

std::size_t usualCount(const Scenario& scenario) {
    return allSituationsOf(scenario).size() - scenario.situations.own.size();
}

bool isOwnSituation(const Scenario& scenario, std::size_t entry) {
    return entry >= usualCount(scenario);
}

bool isTried(const Scenario& scenario, std::size_t entry) {
    return !isSwitchedOff(allSituationsOf(scenario).at(entry), scenario.situations);
}

void toggleSituation(Draft& draft) {
    const std::vector<Situation> all = allSituationsOf(draft.scenario);
    SituationChoices& choices = draft.scenario.situations;
    const Situation& chosen = all.at(draft.entry);
    if (!isSwitchedOff(chosen, choices)) {
        choices.off.push_back(chosen.name);
        return;
    }
    const SituationChoices before = choices;
    std::erase_if(choices.off, [&](const std::string& name) { return isSwitchedOff(chosen, {.off = {name}}); });
    // A name such as "idle" stood for others too, and those stay off.
    for (const Situation& other : all) {
        if (&other != &chosen && isSwitchedOff(other, before) && !isSwitchedOff(other, choices)) {
            choices.off.push_back(other.name);
        }
    }
}

void addSituation(Draft& draft) {
    const std::vector<Situation> all = allSituationsOf(draft.scenario);
    Situation added{.name = "half-pool", .pool = 0.5};
    const auto isTaken = [&](const Situation& other) { return equalIgnoringCase(other.name, added.name); };
    for (int number = 2; std::ranges::any_of(all, isTaken); ++number) {
        added.name = "half-pool-" + std::to_string(number);
    }
    draft.entry = all.size();
    draft.scenario.situations.own.push_back(std::move(added));
}

void removeSituation(Draft& draft) {
    SituationChoices& choices = draft.scenario.situations;
    const auto own = choices.own.begin() + static_cast<std::ptrdiff_t>(draft.entry - usualCount(draft.scenario));
    std::erase_if(choices.off, [&](const std::string& name) { return equalIgnoringCase(name, own->name); });
    choices.own.erase(own);
}

std::vector<Field> ownSituationFields() {
    using Shape = FieldShape;
    const EntryAccess<Situation> own{[](const Scenario& scenario, std::size_t entry) -> const Situation& {
                                         return scenario.situations.own.at(entry - usualCount(scenario));
                                     },
                                     [](Draft& draft, Situation situation) {
                                         SituationChoices& choices = draft.scenario.situations;
                                         Situation& old = choices.own.at(draft.entry - usualCount(draft.scenario));
                                         std::ranges::replace(choices.off, old.name, situation.name);
                                         old = std::move(situation);
                                     }};
    std::vector<Field> fields{
        own.field({QObject::tr("Name"), QObject::tr("It heads the situation's column."), Shape::Wide},
                  notation::words(), &Situation::name),
        own.field({QObject::tr("Jobs"), QObject::tr("The scenario's own, or an endless backlog for every batch"),
                   Shape::Wide},
                  notation::oneOf<bool>({QObject::tr("As they are"), QObject::tr("Endless backlogs")}),
                  &Situation::isBusy),
        own.field({QObject::tr("Machines"), QObject::tr("How much of each class of machines there is"), Shape::Wide},
                  notation::percent(), &Situation::pool),
        own.field({QObject::tr("Without jobs"), QObject::tr("These groups have no jobs."), Shape::Wide,
                   QObject::tr("no groups")},
                  notation::names(), &Situation::idle),
        own.field({QObject::tr("Returning"), QObject::tr("These groups submit a third of the way through."),
                   Shape::Wide, QObject::tr("no groups")},
                  notation::names(), &Situation::returning)};
    for (Field& field : fields) {
        field.isRelevant = isOwnSituation;
    }
    return fields;
}

Field poolSizeField(const QString& label, std::size_t place, double SituationChoices::* size) {
    const EntryAccess<SituationChoices> choices{
        [](const Scenario& scenario, std::size_t /*entry*/) -> const SituationChoices& { return scenario.situations; },
        [](Draft& draft, SituationChoices edited) { draft.scenario.situations = std::move(edited); }};
    return choices
        .field({label, QObject::tr("How much of each class of machines there is"), FieldShape::Wide},
               notation::percent(), size)
        .onlyIf([place](const Scenario&, std::size_t entry) { return entry == place; });
}

Field triedField() {
    const auto answers = notation::oneOf<bool>({QObject::tr("No, it is switched off"), QObject::tr("Yes")});
    return {{QObject::tr("Tried"), QObject::tr("Whether the promises must hold in it"), FieldShape::Wide},
            [answers](const Scenario& scenario, std::size_t entry) { return answers.text(isTried(scenario, entry)); },
            [answers](Draft& draft, const QString& text) {
                if (answers.read(text).value != isTried(draft.scenario, draft.entry)) {
                    toggleSituation(draft);
                }
                return QString();
            },
            [answers](const Scenario&, std::size_t) { return answers.choices; }};
}

EntryKind situationEntries() {
    std::vector<Field> fields{triedField(),
                              poolSizeField(QObject::tr("Machines left"), poolDownEntry, &SituationChoices::poolDown),
                              poolSizeField(QObject::tr("Machines then"), poolUpEntry, &SituationChoices::poolUp)};
    std::ranges::move(ownSituationFields(), std::back_inserter(fields));
    return {"situations",
            QObject::tr("Situations"),
            {},
            [](const Scenario& scenario) { return allSituationsOf(scenario).size(); },
            [](const Scenario& scenario, std::size_t entry) {
                const Situation situation = allSituationsOf(scenario).at(entry);
                return EntryLine{toQString(situation.name),
                                 isSwitchedOff(situation, scenario.situations) ? QObject::tr("switched off")
                                 : situation.pool == 1
                                     ? QString()
                                     : QObject::tr("%1 of the pool").arg(percentText(situation.pool, 1))};
            },
            std::move(fields),
            [](const Scenario& scenario, std::size_t entry) {
                return toQString(describe(allSituationsOf(scenario).at(entry)));
            }};
}

} // namespace

SituationPage::SituationPage(Workspace& workspace)
    : EntryPage(workspace, situationEntries()), m_document(workspace.document()) {
    offerAddition(tr("Add"), tr("Add a situation of your own"), addSituation);
    QPushButton* remove = offerRemoval(tr("Remove a situation of your own"), removeSituation);
    const auto enableRemoval = [this, remove] { remove->setEnabled(isOwnSituation(m_document.scenario(), entry())); };
    connect(this, &EntryPage::entryChanged, this, enableRemoval);
    connect(&m_document, &Document::changed, this, enableRemoval);
    enableRemoval();
    addSeeds();
}

void SituationPage::addSeeds() {
    auto* seeds = new QSpinBox;
    seeds->setAccessibleName(tr("Seeds"));
    seeds->setToolTip(tr("Every situation with chance in it runs so many times, and the worst run counts."));
    seeds->setRange(1, limits::seeds);
    seeds->setKeyboardTracking(false);
    addNote(new QLabel(tr("Seeds")));
    addNote(seeds);
    const auto showSeeds = [this, seeds] {
        const QSignalBlocker blocker(seeds);
        seeds->setValue(static_cast<int>(m_document.scenario().situations.seeds));
    };
    showSeeds();
    connect(&m_document, &Document::changed, this, showSeeds);
    connect(seeds, &QSpinBox::valueChanged, this, [this](int count) {
        SituationChoices choices = m_document.scenario().situations;
        choices.seeds = count;
        m_document.change(&Scenario::situations, std::move(choices), tr("number of seeds"));
    });
}

void SituationPage::goTo(const std::string& key) {
    const Scenario& scenario = m_document.scenario();
    for (std::size_t index = 0; index < scenario.situations.own.size(); ++index) {
        if (key.starts_with(KeyCheck::entryKey("situations.own", index))) {
            setEntry(usualCount(scenario) + index);
        }
    }
}

} // namespace quotalab
