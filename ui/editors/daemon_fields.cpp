#include "ui/editors/daemon_fields.h"

#include "core/base/text.h"
#include "ui/common/wording.h"

#include <QObject>

#include <algorithm>

namespace quotalab {
namespace {

EntryAccess<Config> configAccess() {
    return {[](const Scenario& scenario, std::size_t /*entry*/) -> const Config& { return scenario.config; },
            [](Draft& draft, Config entry) { draft.scenario.config = std::move(entry); }};
}

Field delayField(const QString& label, const QString& help, Seconds Timing::* delay) {
    const EntryAccess<Timing> timing{
        [](const Scenario& scenario, std::size_t /*entry*/) -> const Timing& { return scenario.timing.value(); },
        [](Draft& draft, Timing entry) { draft.scenario.timing = std::move(entry); }};
    return timing.field({label, help, FieldShape::Setting}, notation::duration(), delay)
        .onlyIf([](const Scenario& scenario, std::size_t /*entry*/) { return scenario.timing.has_value(); });
}

/// It is spelled as in the list, which ignores case. It is empty if the list lacks it.
std::string listedShownNegotiator(const Config& config) {
    const auto found = std::ranges::find_if(
        config.negotiators, [&](const std::string& name) { return equalIgnoringCase(name, config.shownNegotiator()); });
    return found == config.negotiators.end() ? std::string() : *found;
}

void setNegotiators(Config& config, std::vector<std::string> names) {
    config.negotiators = std::move(names);
    if (listedShownNegotiator(config).empty()) {
        config.localName.clear();
    }
}

Field shownNegotiatorField() {
    Field shown = configAccess().field(
        {QObject::tr("Shown negotiator"),
         QObject::tr("The one whose groups and settings are shown and edited. All of them run."), FieldShape::Setting},
        notation::words(), listedShownNegotiator,
        [](Config& config, std::string name) { config.localName = std::move(name); });
    shown.choices = [](const Scenario& scenario, std::size_t /*entry*/) {
        QStringList names;
        std::ranges::transform(scenario.config.negotiators, std::back_inserter(names), toQString);
        return names;
    };
    return std::move(shown).onlyIf(
        [](const Scenario& scenario, std::size_t /*entry*/) { return !scenario.config.negotiators.empty(); });
}

} // namespace

std::vector<Field> versionFields() {
    return {
        configAccess().field({QObject::tr("HTCondor version"),
                              QObject::tr("The release that the pool runs. Some rules, and \"if version\", follow it."),
                              FieldShape::Setting},
                             notation::version(), &Config::version)};
}

std::vector<Field> timingFields() {
    return {
        scenarioAccess().field(
            {QObject::tr("Timing"),
             QObject::tr("With real timing, jobs take a while to start, a submission starts a cycle, and "
                         "submitters' ads lag behind."),
             FieldShape::Setting},
            notation::oneOf<int>({QObject::tr("Ideal: no delays"), QObject::tr("Real")}),
            [](const Scenario& scenario) { return scenario.timing ? 1 : 0; },
            [](Scenario& scenario, int choice) {
                scenario.timing = choice == 0 ? std::nullopt : std::optional(assumedTiming());
            }),
        delayField(QObject::tr("Start delay"), QObject::tr("From a match until its job runs."), &Timing::startDelay),
        delayField(QObject::tr("Reuse delay"), QObject::tr("From a job's end until the next one on its claim runs."),
                   &Timing::reuseDelay)};
}

std::vector<Field> negotiatorFields() {
    return {
        configAccess().field({QObject::tr("Negotiators"),
                              QObject::tr("Their local names, if several run. Each has its own groups and accountant, "
                                          "and reads <name>.KNOB before KNOB."),
                              FieldShape::Setting, QObject::tr("one, or such as cpu, gpu")},
                             notation::names(), &Config::negotiators, setNegotiators),
        shownNegotiatorField(),
        configAccess()
            .field({QObject::tr("Local name"),
                    QObject::tr("The one negotiator's local name. Settings that start with it and a dot then win."),
                    FieldShape::Setting, QObject::tr("none")},
                   notation::words(), &Config::localName)
            .onlyIf(
                [](const Scenario& scenario, std::size_t /*entry*/) { return scenario.config.negotiators.empty(); })};
}

} // namespace quotalab
