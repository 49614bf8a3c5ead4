#include "core/config/settings.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/classad/evaluate.h"
#include "core/config/limits.h"
#include "core/config/negotiator_knobs.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

using config::findKnob;
using config::KnobReader;
using config::Machine;

classad::Expression defaultOf(std::string_view knob) {
    return *classad::parse(findKnob(knob)->defaultValue).expression;
}

std::int64_t wholeNumber(KnobReader& reader, std::string_view knob) {
    return static_cast<std::int64_t>(reader.number(knob));
}

StartdSettings readStartdKnobs(const config::ParsedConfig& parsed, Problems& problems) {
    KnobReader reader(parsed, problems);
    StartdSettings startd;
    startd.slotWeight = reader.expression("SLOT_WEIGHT").value_or(defaultOf("SLOT_WEIGHT"));
    startd.claimWorklife = reader.seconds("CLAIM_WORKLIFE");
    startd.maxJobRetirementTime = reader.seconds("MAXJOBRETIREMENTTIME");
    startd.maxVacateTime = reader.seconds("MACHINEMAXVACATETIME");
    constexpr std::array roundings{"MODIFY_REQUEST_EXPR_REQUESTCPUS", "MODIFY_REQUEST_EXPR_REQUESTMEMORY",
                                   "MODIFY_REQUEST_EXPR_REQUESTDISK"};
    for (std::size_t resource = 0; resource < roundings.size(); ++resource) {
        startd.modifyRequest[resource] = reader.expression(roundings[resource]);
        startd.modifiesRequestsByDefault &= startd.modifyRequest[resource] == defaultOf(roundings[resource]);
    }
    startd.updateInterval = wholeNumber(reader, "UPDATE_INTERVAL");
    reader.checkUnsimulated(Machine::Execute);
    return startd;
}

/// Sites work it out from the submit machine's memory, as HTCondor's own default does, and that is not known here.
std::int64_t maxJobsRunningIn(const config::ParsedConfig& parsed, KnobReader& reader) {
    const config::Knob& knob = *findKnob("MAX_JOBS_RUNNING");
    const Outcome<std::string> text = config::Expander(parsed.macros).expand(parsed.macros.lookUp(knob.name).text);
    if (text.problems.empty() || hasErrors(text.problems)) {
        return wholeNumber(reader, knob.name);
    }
    reader.report(knob.name, Severity::Warning, "not-simulated",
                  "MAX_JOBS_RUNNING depends on the submit machine, so it is taken as " +
                      std::string(knob.defaultValue) + ". Write the number that condor_config_val gives there.");
    return std::stoll(std::string(knob.defaultValue));
}

ScheddSettings readScheddKnobs(const config::ParsedConfig& parsed, Problems& problems) {
    const HTCondorVersion& version = parsed.macros.daemon().version;
    KnobReader reader(parsed, problems);
    ScheddSettings schedd;
    schedd.uidDomain = reader.text("UID_DOMAIN");
    schedd.accountingDomain = reader.text("ACCOUNTING_DOMAIN");
    schedd.accountingDomain = schedd.accountingDomain.empty() ? schedd.uidDomain : schedd.accountingDomain;
    schedd.claimPartitionableLeftovers = reader.boolean("CLAIM_PARTITIONABLE_LEFTOVERS");
    schedd.recyclingConsidersLimits = reader.boolean("CLAIM_RECYCLING_CONSIDER_LIMITS");
    schedd.maxJobsRunning = maxJobsRunningIn(parsed, reader);
    schedd.interval = wholeNumber(reader, "SCHEDD_INTERVAL");
    schedd.useSlotWeight = reader.boolean("SCHEDD_USE_SLOT_WEIGHT");
    schedd.idleJobWeight = reader.expression("SCHEDD_SLOT_WEIGHT");
    schedd.fillsConsumptionSlots = version.isAtLeast(23, 7, 2);
    schedd.remembersClaimLimits = version.isAtLeast(24, 7, 3) || !version.isAtLeast(23, 0, 0);
    reader.checkUnsimulated(Machine::Submit);
    return schedd;
}

DefragSettings readDefragKnobs(const config::ParsedConfig& parsed, Problems& problems) {
    KnobReader reader(parsed, problems);
    DefragSettings defrag;
    defrag.machinesPerHour = reader.number("DEFRAG_DRAINING_MACHINES_PER_HOUR");
    defrag.interval = wholeNumber(reader, "DEFRAG_INTERVAL");
    defrag.maxConcurrentDraining = wholeNumber(reader, "DEFRAG_MAX_CONCURRENT_DRAINING");
    defrag.maxWholeMachines = wholeNumber(reader, "DEFRAG_MAX_WHOLE_MACHINES");
    defrag.wholeMachine = reader.expression("DEFRAG_WHOLE_MACHINE_EXPR");
    defrag.cancelRequirements = reader.expression("DEFRAG_CANCEL_REQUIREMENTS");
    defrag.requirements = reader.expression("DEFRAG_REQUIREMENTS");
    defrag.rank = reader.expression("DEFRAG_RANK");
    defrag.drainingStart = reader.expression("DEFRAG_DRAINING_START_EXPR");
    if (const auto& start = defrag.drainingStart; start && start->literal() != nullptr && !start->literal()->isTrue()) {
        defrag.drainingStart.reset();
    }
    const std::string schedule = lowerCase(reader.text("DEFRAG_DRAINING_SCHEDULE"));
    defrag.isGraceful = schedule != "quick" && schedule != "fast";
    if (defrag.isGraceful && schedule != "graceful") {
        reader.report("DEFRAG_DRAINING_SCHEDULE", Severity::Warning, "out-of-range",
                      "DEFRAG_DRAINING_SCHEDULE is " + config::excerpt(schedule) +
                          ". It must be graceful, quick or fast, or condor_defrag stops and drains nothing.");
        defrag.machinesPerHour = 0;
    }
    return defrag;
}

/// Returns the prefixes, in lower case, that stand before any of a schedd's knobs.
std::set<std::string> scheddNamesIn(const config::ParsedConfig& parsed) {
    std::set<std::string> names;
    for (const auto& [name, definition] : parsed.macros.definitions()) {
        const std::size_t dot = name.rfind('.');
        const config::Knob* knob = dot == std::string::npos ? nullptr : findKnob(name.substr(dot + 1));
        if (knob != nullptr && knob->machine == Machine::Submit && name.substr(0, dot) != "schedd") {
            names.insert(name.substr(0, dot));
        }
    }
    return names;
}

/// Reads the config once for each daemon that can see it differently.
class DaemonReader {
public:
    DaemonReader(const Config& config, const config::ParsedConfig& shown, Problems& problems)
        : m_config(config), m_shown(shown), m_problems(problems) {}

    /// A problem that several daemons meet is reported once.
    template <typename Read>
    auto read(std::string subsystem, std::string localName, Read readKnobs) {
        Problems found;
        auto settings = m_shown.isSameForAllDaemons
                            ? readKnobs(m_shown, found)
                            : readKnobs(config::parseConfig(
                                            m_config, {std::move(subsystem), std::move(localName), m_config.version}),
                                        found);
        std::erase_if(found, [&](const Problem& problem) { return std::ranges::count(m_problems, problem) > 0; });
        append(m_problems, found);
        return settings;
    }

    bool isWithin(std::size_t limit, std::size_t count, const std::string& what) {
        if (count > limit) {
            m_problems.push_back(
                {Severity::Error,
                 "limit",
                 {m_config.name},
                 "There are " + std::to_string(count) + " " + what + ". The limit is " + std::to_string(limit) + "."});
        }
        return count <= limit;
    }

private:
    const Config& m_config;
    const config::ParsedConfig& m_shown;
    Problems& m_problems;
};

void warnOfUnreadFiles(const Config& config, const config::ParsedConfig& parsed, KnobReader& reader) {
    for (const std::string name : {"LOCAL_CONFIG_FILE", "LOCAL_CONFIG_DIR"}) {
        if (config.earlierFiles.empty() && !parsed.macros.lookUp(name).text.empty()) {
            reader.report(name, Severity::Warning, "unread-files",
                          "HTCondor also reads what " + name +
                              " names. If those files bear on negotiation, load them together with this one.");
        }
    }
}

/// Into the order of the files and their lines.
void sortByPlace(Problems& problems, const config::ParsedConfig& parsed) {
    std::map<std::string_view, std::size_t> order;
    for (const config::Source& source : parsed.sources) {
        order.emplace(source.name, order.size());
    }
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        const auto file = order.find(problem.where.file);
        return std::pair(file == order.end() ? order.size() : file->second, problem.where.line);
    });
}

} // namespace

SlotSeconds SlotSeconds::of(const classad::Expression& expression) {
    /// It stands for both ads, and notes whether anything is sought in them.
    struct EmptyAd final : classad::Attributes {
        mutable bool wasRead = false;
        classad::Binding find(const classad::Name& /*name*/) const override {
            wasRead = true;
            return {};
        }
    } const ad;
    Random random(0);
    classad::Environment environment{.random = &random};
    const std::optional<double> number = classad::evaluate(expression, &ad, &ad, environment).number();
    const bool varies = ad.wasRead || environment.readClock || environment.readRandom;
    return {expression, varies || !number || std::isnan(*number) ? std::nullopt : std::optional(std::trunc(*number))};
}

const ScheddSettings& Settings::scheddNamed(std::string_view name) const {
    auto named = namedSchedds.find(lowerCase(config::localNameOfSchedd(name)));
    // A schedd whose local name is ap1 usually advertises itself as ap1@host.
    named = named != namedSchedds.end() ? named : namedSchedds.find(lowerCase(name.substr(0, name.find('@'))));
    return named == namedSchedds.end() ? schedd : named->second;
}

SettingsReading readSettings(const Config& config) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    SettingsReading reading{{}, parsed.problems};
    auto& [settings, problems] = reading;
    settings.negotiator = config::readNegotiatorKnobs(parsed, problems);
    KnobReader reader(parsed, problems);
    warnOfUnreadFiles(config, parsed, reader);

    DaemonReader daemons(config, parsed, problems);
    if (daemons.isWithin(config::maxNegotiators, config.negotiators.size(), "negotiators")) {
        for (const std::string& name : config.negotiators) {
            if (!equalIgnoringCase(name, config.shownNegotiator())) {
                settings.otherNegotiators.push_back(daemons.read("NEGOTIATOR", name, config::readNegotiatorKnobs));
                settings.otherNegotiators.back().localName = name;
            }
        }
    }
    settings.startd = daemons.read("STARTD", "", readStartdKnobs);
    settings.schedd = daemons.read("SCHEDD", "", readScheddKnobs);
    const std::set<std::string> schedds = scheddNamesIn(parsed);
    if (daemons.isWithin(config::maxNamedSchedds, schedds.size(), "schedds with knobs of their own")) {
        for (const std::string& name : schedds) {
            settings.namedSchedds[name] = daemons.read("SCHEDD", name, readScheddKnobs);
        }
    }
    settings.setsMaxJobsRunning = std::ranges::any_of(parsed.macros.definitions(), [](const auto& definition) {
        return definition.first == "max_jobs_running" || definition.first.ends_with(".max_jobs_running");
    });
    settings.defrag = daemons.read("DEFRAG", "", readDefragKnobs);
    sortByPlace(problems, parsed);
    return reading;
}

} // namespace quotalab
