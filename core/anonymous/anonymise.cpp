#include "core/anonymous/anonymise.h"

#include "core/anonymous/expression_renamer.h"
#include "core/anonymous/unlisted_groups.h"
#include "core/base/comma_separated.h"
#include "core/config/knob_values.h"
#include "core/prose/prose.h"
#include "core/scenario/history.h"
#include "core/simulation/simulate.h"

#include <algorithm>

namespace quotalab {
namespace {

using Kind = Aliases::Kind;

class ScenarioRenamer {
public:
    ScenarioRenamer(const Aliases& aliases, const Settings& settings)
        : m_aliases(aliases), m_expressions(aliases, settings) {}

    Scenario renamed(Scenario scenario) {
        scenario.title.clear();
        scenario.config = renamed(scenario.config);
        rename(scenario.machines, scenario.jobs, scenario.submitters);
        if (scenario.history) {
            History history = *scenario.history;
            history.config = renamed(history.config);
            rename(history.machines, history.jobs, history.submitters);
            scenario.history = SharedHistory(std::move(history));
        }
        return scenario;
    }

    /// These hold text that is not known to be a name, or to be harmless.
    const std::set<std::string>& attributesToRead() const { return m_attributesToRead; }
    const std::set<std::string>& knobsToRead() const { return m_knobsToRead; }

private:
    ExpressionRenamer::Renamed valueOf(const config::SetKnob& knob, bool isOfGroups) {
        if (knob.knob->type != config::KnobType::Text) {
            return m_expressions.renamed(knob.value);
        }
        const std::string text = isOfGroups ? knob.value : m_aliases.within(knob.value);
        return {text, !isOfGroups && m_expressions.isOtherText(text)};
    }

    config::SetKnobs renamed(config::SetKnobs knobs) {
        for (auto& [key, knob] : knobs) {
            const bool isOfGroups = knob.knob->name.starts_with("GROUP_");
            const auto [value, holdsOtherText] = valueOf(knob, isOfGroups);
            knob.value = value;
            knob.variablePart = isOfGroups ? knob.variablePart : m_aliases.within(knob.variablePart);
            if (holdsOtherText || m_expressions.isOtherText(knob.variablePart)) {
                m_knobsToRead.insert(knob.name());
            }
        }
        return knobs;
    }

    Config renamed(const Config& config) {
        Config plain{
            .text = "", .localName = config.localName, .negotiators = config.negotiators, .version = config.version};
        const auto readBy = [&](const char* subsystem, const std::string& name = "") {
            return renamed(config::knobsReadBy(config, {subsystem, name, config.version}));
        };
        for (const char* subsystem : {"NEGOTIATOR", "DEFRAG", "STARTD", "SCHEDD"}) {
            plain.text += linesOf(readBy(subsystem), "", {});
        }
        const config::SetKnobs ofNegotiators = readBy("NEGOTIATOR");
        for (const std::string& name :
             config.negotiators.empty() ? std::vector{config.localName} : config.negotiators) {
            plain.text += linesOf(readBy("NEGOTIATOR", name), name + ".", ofNegotiators);
        }
        const Settings settings = readSettings(config).settings;
        const config::SetKnobs ofSchedds = readBy("SCHEDD");
        for (const auto& [name, own] : settings.namedSchedds) {
            for (const auto& [schedd, alias] : m_aliases.all(Kind::Schedd)) {
                plain.text += &settings.scheddNamed(schedd) == &own
                                  ? linesOf(readBy("SCHEDD", name), alias + ".", ofSchedds)
                                  : "";
            }
        }
        return plain;
    }

    void rename(const std::string& attribute, std::string& text) {
        constexpr std::array<std::string_view, 7> harmless{"arch",  "opsys",    "opsysandver", "opsysname",
                                                           "state", "activity", "acctgroup"};
        const ExpressionRenamer::Renamed& done = m_expressions.renamed(text);
        if (done.holdsOtherText && std::ranges::count(harmless, lowerCase(attribute)) == 0) {
            m_attributesToRead.insert(attribute);
        }
        text = done.text;
    }

    void rename(AttributeTexts& attributes) {
        for (auto& [name, text] : attributes) {
            const std::string lower = lowerCase(name);
            const bool isOfUser = lower == "user" || lower == "owner" || lower == "acctgroupuser";
            if (const auto user = isOfUser ? plainStringIn(text) : std::nullopt) {
                text = classad::Value::string(m_aliases.ofSubmitter(*user)).text();
            } else {
                rename(name, text);
            }
        }
    }

    void rename(std::vector<MachineClass>& machines, std::vector<Batch>& jobs,
                std::vector<SubmitterStart>& submitters) {
        for (MachineClass& each : machines) {
            rename("Start", each.start);
            rename("Rank", each.rank);
            rename(each.attributes);
            for (std::string& slot : each.slotNames) {
                slot = m_aliases.ofSlot(slot);
            }
        }
        for (Batch& batch : jobs) {
            // The group may reach further into the account's name than the batch's own does.
            const std::string group = batch.group.empty() ? "" : batch.group + ".";
            batch.user = m_aliases.ofSubmitter(group + batch.user).substr(group.size());
            batch.domain = m_aliases.of(Kind::Domain, batch.domain);
            batch.schedd = m_aliases.of(Kind::Schedd, batch.schedd);
            rename("Requirements", batch.requirements);
            rename("Rank", batch.rank);
            rename(batch.attributes);
        }
        for (SubmitterStart& submitter : submitters) {
            submitter.name = m_aliases.ofSubmitter(submitter.name);
        }
    }

    const Aliases& m_aliases;
    ExpressionRenamer m_expressions;
    std::set<std::string> m_attributesToRead;
    std::set<std::string> m_knobsToRead;
};

/// There is none if the scenario has errors, or if the run is cancelled.
std::optional<Result> namelessResultOf(const Scenario& scenario, const Progress& progress) {
    std::optional<Result> result = simulate(scenario, {.progress = progress}).value;
    if (result) {
        for (SubmitterResult& submitter : result->submitters) {
            submitter.name.clear();
        }
    }
    return result;
}

std::string replacedSentence(const Aliases& aliases) {
    const auto many = [&](Kind kind, const char* one) {
        return counted(std::ssize(aliases.all(kind)), one, one + std::string("s"));
    };
    return "Replaced the names of " +
           prose::listed({many(Kind::User, "user"), many(Kind::Machine, "machine"), many(Kind::Schedd, "schedd"),
                          many(Kind::Domain, "domain")}) +
           ". Groups keep theirs, and the config keeps only the knobs that bear on negotiation.";
}

/// It has no sources, since reading those again would bring the names back.
Import anonymisedIn(Aliases::Style style, const Import& import) {
    const Settings settings = readSettings(import.scenario.config).settings;
    const Scenario scenario = withWholeUserNames(import.scenario, settings);
    const Aliases aliases(scenario, settings, style);
    ScenarioRenamer renamer(aliases, settings);
    Import anonymised{renamer.renamed(scenario), import.summary};
    anonymised.summary.push_back(replacedSentence(aliases));
    const auto tellOf = [&](const std::string& what, const std::set<std::string>& names) {
        if (!names.empty()) {
            anonymised.summary.push_back("These " + what +
                                         ", so read them before you send it: " + commaSeparated(names) + ".");
        }
    };
    tellOf("groups are not in the config and may be named after people", unlistedGroupsOf(scenario, settings));
    tellOf("knobs hold other text", renamer.knobsToRead());
    tellOf("attributes hold other text", renamer.attributesToRead());
    return anonymised;
}

} // namespace

Outcome<Import> anonymise(Outcome<Import> import, const Progress& progress) {
    if (!import.value) {
        return import;
    }
    bool isCancelled = false;
    const Progress watched = [&](std::int64_t done, std::int64_t total) {
        isCancelled = isCancelled || (progress && !progress(done, total));
        return !isCancelled;
    };
    const std::optional<Result> before = namelessResultOf(import.value->scenario, watched);
    for (const Aliases::Style style : {Aliases::Style::Plain, Aliases::Style::Lettered}) {
        Import anonymised = anonymisedIn(style, *import.value);
        if (before && namelessResultOf(anonymised.scenario, watched) == before && !isCancelled) {
            anonymised.summary.push_back("Ran it with the old names and with the new, and all figures of all " +
                                         counted(anonymised.scenario.cycles, "cycle", "cycles") + " are the same.");
            return {std::move(anonymised), std::move(import.problems)};
        }
    }
    if (isCancelled) {
        return {};
    }
    import.problems.push_back(
        {Severity::Warning,
         "anonymised-differs",
         {},
         before ? "With the new names, the results are not the same. Some expression works with a name in a way that "
                  "could not be carried over, such as by comparing a part of it with another attribute."
                : "The scenario has errors, so its results with the old names and the new could not be compared."});
    return {anonymisedIn(Aliases::Style::Plain, *import.value), std::move(import.problems)};
}

} // namespace quotalab
