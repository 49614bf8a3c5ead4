#include "core/scenario/named_values.h"
#include "core/scenario/pool_edits.h"
#include "core/scenario/submitter_names.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"
#include "ui/pool/entry_kinds.h"

#include <algorithm>

namespace quotalab {
namespace {

const EntryAccess<Batch> batchAccess{
    [](const Scenario& scenario, std::size_t entry) -> const Batch& { return scenario.jobs[entry]; },
    [](Draft& draft, Batch entry) { setBatch(draft.scenario, draft.entry, std::move(entry)); }};

QString supplyOf(const Batch& batch) {
    const auto jobs = [&](std::size_t more) {
        return countText(static_cast<double>(batch.count) + static_cast<double>(more), "job");
    };
    if (!batch.arrivals) {
        return jobs(0);
    }
    if (batch.arrivals->kind == ArrivalKind::Backlog) {
        return QObject::tr("backlog");
    }
    return batch.arrivals->kind == ArrivalKind::Listed
               ? jobs(batch.arrivals->times.size())
               : QObject::tr("%1 an hour").arg(amountText(batch.arrivals->perHour));
}

EntryLine batchLine(const Design& design, const Batch& batch) {
    QStringList details{supplyOf(batch)};
    if (batch.cpus > 1) {
        details.append(countText(static_cast<double>(batch.cpus), "core"));
    }
    details.append(batch.runtimes.size() == 1 ? notation::duration().text(batch.runtimes.front())
                                              : QObject::tr("listed run times"));
    if (batch.runtimeAssumed) {
        details.last() += QObject::tr(" assumed");
    }
    if (batch.schedd != Batch().schedd) {
        details.append(QObject::tr("at %1").arg(toQString(batch.schedd)));
    }
    return {toQString(accountOf(batch)), details.join(", "),
            design.colours(design.tree[design.tree.deepestOn(batch.group)].settings.name)};
}

Field groupField(const Document& document) {
    Field group = batchAccess.field({QObject::tr("Group"),
                                     QObject::tr("Its accounting_group. Leave it empty for an ungrouped user."),
                                     FieldShape::Column, QObject::tr("none")},
                                    notation::words(), &Batch::group);
    group.takesOtherText = true;
    group.choices = [&document](const Scenario& /*scenario*/, std::size_t /*entry*/) {
        QStringList names;
        const GroupTree& tree = document.design()->tree;
        for (const GroupId id : tree.ids()) {
            names.append(id == GroupTree::root ? QString() : toQString(tree[id].settings.name));
        }
        return names;
    };
    return group;
}

Field scheddField() {
    return batchAccess.field({QObject::tr("Schedd"),
                              QObject::tr("The access point that it is submitted at. Each is served apart, and a "
                                          "setting such as ap1.MAX_JOBS_RUNNING applies to that one alone."),
                              FieldShape::Wide},
                             notation::words(), &Batch::schedd);
}

Field arrivalKindField() {
    // After the first, in the order of ArrivalKind.
    const QStringList names{QObject::tr("At once"), QObject::tr("Backlog"), QObject::tr("Steady rate"),
                            QObject::tr("Random rate"), QObject::tr("Listed times")};
    return {
        {QObject::tr("Arrival"),
         QObject::tr("Whether more jobs follow the first ones. A backlog is endless: it tops the idle jobs up before "
                     "every cycle."),
         FieldShape::Column},
        [names](const Scenario& scenario, std::size_t entry) {
            const std::optional<Arrivals>& arrivals = scenario.jobs[entry].arrivals;
            return names[arrivals ? static_cast<int>(arrivals->kind) + 1 : 0];
        },
        [names](Draft& draft, const QString& text) {
            const qsizetype choice = names.indexOf(text);
            setArrivalKind(draft.scenario, draft.entry,
                           choice > 0 ? std::optional(static_cast<ArrivalKind>(choice - 1)) : std::nullopt);
            return QString();
        },
        [names](const Scenario& /*scenario*/, std::size_t /*entry*/) { return QStringList(names); }};
}

Field gpusField() {
    return batchAccess.field(
        {QObject::tr("GPUs"), QObject::tr("Of each job (request_gpus)."), FieldShape::Column}, notation::words(),
        [](const Batch& batch) { return valueNamed(batch.attributes, "RequestGPUs").value_or(""); },
        [](Batch& batch, std::string gpus) {
            setNamed(batch.attributes, "RequestGPUs",
                     gpus.empty() || gpus == "0" ? std::nullopt : std::optional(std::move(gpus)));
        });
}

std::vector<Field> streamFields() {
    using namespace notation;
    const EntryAccess<Arrivals> arrivals{
        [](const Scenario& scenario, std::size_t entry) -> const Arrivals& { return *scenario.jobs[entry].arrivals; },
        [](Draft& draft, Arrivals entry) { draft.scenario.jobs[draft.entry].arrivals = std::move(entry); }};
    const auto when = [](bool (*holds)(const Arrivals&)) {
        return [holds](const Scenario& scenario, std::size_t entry) {
            return scenario.jobs[entry].arrivals && holds(*scenario.jobs[entry].arrivals);
        };
    };
    const auto hasRate = when([](const Arrivals& stream) {
        return stream.kind == ArrivalKind::Steady || stream.kind == ArrivalKind::Random;
    });
    return {
        arrivals
            .field({QObject::tr("Ends after"), QObject::tr("No job arrives from then on, and those in the queue stay."),
                    FieldShape::Half, QObject::tr("never")},
                   optionalDuration(), &Arrivals::until)
            .onlyIf(when([](const Arrivals& /*stream*/) { return true; })),
        arrivals
            .field(
                {QObject::tr("Per hour"), QObject::tr("How many jobs arrive in an hour, by day."), FieldShape::Column},
                number(), &Arrivals::perHour)
            .onlyIf(hasRate),
        arrivals
            .field({QObject::tr("By night"), QObject::tr("The rate by night, against that by day.")}, percent(),
                   &Arrivals::nightRate)
            .onlyIf(hasRate),
        arrivals
            .field({QObject::tr("Day from"), QObject::tr("In the pool's time zone.")}, hourOfDay(), &Arrivals::dayFrom)
            .onlyIf(hasRate),
        arrivals
            .field({QObject::tr("Day until"), QObject::tr("In the pool's time zone.")}, hourOfDay(),
                   &Arrivals::dayUntil)
            .onlyIf(hasRate),
        arrivals
            .field({QObject::tr("Times"), QObject::tr("One more job arrives at each, from the start of the run."),
                    FieldShape::Wide, QObject::tr("such as 10 min, 25 min, 2 h")},
                   durations(), &Arrivals::times)
            .onlyIf(when([](const Arrivals& stream) { return stream.kind == ArrivalKind::Listed; })),
    };
}

std::vector<Field> runtimeFields() {
    using namespace notation;
    return {
        batchAccess.field({QObject::tr("Run time"),
                           QObject::tr("Of each job. The jobs take the times of a list in turn."), FieldShape::Column},
                          durations(), &Batch::runtimes,
                          [](Batch& batch, std::vector<Seconds> runtimes) {
                              batch.runtimes = std::move(runtimes);
                              batch.runtimeAssumed = false;
                          }),
        batchAccess.field(
            {QObject::tr("Varies"), QObject::tr("How run times scatter, with the run time as their mean.")},
            oneOf<RuntimeDistribution>({QObject::tr("Not at all"), QObject::tr("Uniform"), QObject::tr("Exponential"),
                                        QObject::tr("Lognormal")}),
            &Batch::runtimeDistribution,
            [](Batch& batch, RuntimeDistribution distribution) {
                batch.runtimeDistribution = distribution;
                if (distribution == RuntimeDistribution::Uniform) {
                    batch.runtimeSpread = std::min(batch.runtimeSpread, 1.0);
                }
            }),
        batchAccess
            .field({QObject::tr("Spread"),
                    QObject::tr("Uniform: the most either way. Lognormal: the standard deviation.")},
                   percent(), &Batch::runtimeSpread)
            .onlyIf([](const Scenario& scenario, std::size_t entry) {
                const RuntimeDistribution distribution = scenario.jobs[entry].runtimeDistribution;
                return distribution == RuntimeDistribution::Uniform || distribution == RuntimeDistribution::Lognormal;
            }),
    };
}

/// An imported job's Requirements are among its attributes, where they replace the batch's own.
auto& requirementsInForce(auto& batch) {
    const auto found = findNamed(batch.attributes, "Requirements");
    return found == batch.attributes.end() ? batch.requirements : found->second;
}

std::vector<Field> batchFields(const Document& document) {
    using namespace notation;
    std::vector<Field> fields;
    const auto add = [&](std::vector<Field> more) { std::ranges::move(more, std::back_inserter(fields)); };
    add({groupField(document),
         batchAccess.field(
             {QObject::tr("User"), QObject::tr("Users in one group share it by their priorities."), FieldShape::Column},
             words(), &Batch::user),
         arrivalKindField(),
         batchAccess.field(
             {QObject::tr("Jobs"),
              QObject::tr("How many come at once, with any that run at the start. A backlog keeps so many idle."),
              FieldShape::Column},
             whole(), &Batch::count)});
    add(streamFields());
    add({batchAccess.field({QObject::tr("Cores"), QObject::tr("Of each job (request_cpus)."), FieldShape::Column},
                           whole(), &Batch::cpus),
         batchAccess.field({QObject::tr("Memory"), QObject::tr("Of each job (request_memory). A bare number is MiB."),
                            FieldShape::Column},
                           size(SizeUnit::MiB), &Batch::memory),
         gpusField(),
         batchAccess.field(
             {QObject::tr("Disk"),
              QObject::tr(
                  "Of each job (request_disk). The jobs take the sizes of a list in turn. A bare number is KiB."),
              FieldShape::FirstHalf, QObject::tr("none")},
             sizes(SizeUnit::KiB), &Batch::disks)});
    add(runtimeFields());
    add({batchAccess.field(
             {QObject::tr("Submitted"), QObject::tr("How long after the start of the run."), FieldShape::FirstHalf},
             duration(), &Batch::submitAt),
         batchAccess.field({QObject::tr("Removed"),
                            QObject::tr("When its jobs go, running or idle, as with condor_rm."), FieldShape::Half,
                            QObject::tr("never")},
                           optionalDuration(), &Batch::removeAt),
         batchAccess.field({QObject::tr("Waited"),
                            QObject::tr("How long its first jobs have already been in the queue, on average, when "
                                        "they are submitted.")},
                           duration(), &Batch::waited),
         batchAccess.field({QObject::tr("Max idle"),
                            QObject::tr("Late materialization (max_idle): only so many of its idle jobs exist at a "
                                        "time, and the negotiator sees no more demand than that."),
                            FieldShape::Half, QObject::tr("no limit")},
                           optionalWhole(), &Batch::maxIdle),
         scheddField(),
         batchAccess.field(
             {QObject::tr("Requires"), QObject::tr("Its Requirements: which slots it runs on."), FieldShape::Wide},
             words(), [](const Batch& batch) { return requirementsInForce(batch); },
             [](Batch& batch, std::string text) { requirementsInForce(batch) = std::move(text); }),
         batchAccess.field({QObject::tr("Rank"), QObject::tr("Which slots it prefers."), FieldShape::Wide}, words(),
                           &Batch::rank),
         batchAccess.field({QObject::tr("Attributes"), QObject::tr("More for its ad, one a line."), FieldShape::Lines,
                            QObject::tr("such as Project = \"x\"")},
                           attributes(), &Batch::attributes)});
    return fields;
}

EntryLine configChangeLine(const CycleClock& clock, const ConfigChange& change) {
    return {
        QObject::tr("Cycle %1, after %2").arg(change.cycle).arg(notation::duration().text(clock.timeOf(change.cycle))),
        notation::lines().text(change.lines).replace('\n', "; ")};
}

} // namespace

EntryKind batchEntries(const Document& document) {
    return {"jobs",
            QObject::tr("Batches"),
            QObject::tr("There are no jobs. Add a batch, make every group busy, or import your own."),
            [](const Scenario& scenario) { return scenario.jobs.size(); },
            [&document](const Scenario& scenario, std::size_t entry) {
                return batchLine(*document.design(), scenario.jobs[entry]);
            },
            batchFields(document),
            [](const Scenario& scenario, std::size_t entry) {
                return scenario.jobs[entry].runtimeAssumed
                           ? QObject::tr(
                                 "Its run time is assumed, because a job's ad does not say how long it will run.")
                           : QString();
            },
            [](Draft& draft) {
                draft.entry = draft.scenario.jobs.size();
                draft.scenario.jobs.push_back(newBatch(""));
            }};
}

EntryKind configChangeEntries(const Document& document) {
    const EntryAccess<ConfigChange> changes{[](const Scenario& scenario, std::size_t entry) -> const ConfigChange& {
                                                return scenario.configChanges[entry];
                                            },
                                            [](Draft& draft, ConfigChange entry) {
                                                draft.entry =
                                                    setConfigChange(draft.scenario, draft.entry, std::move(entry));
                                            }};
    return {"config_changes",
            QObject::tr("Config changes"),
            QObject::tr("The config stays the same throughout. Add a change to see how a running pool takes a "
                        "condor_reconfig."),
            [](const Scenario& scenario) { return scenario.configChanges.size(); },
            [&document](const Scenario& scenario, std::size_t entry) {
                return configChangeLine(document.clock(), scenario.configChanges[entry]);
            },
            {changes.field({QObject::tr("From cycle"), QObject::tr("The first cycle that has these lines.")},
                           notation::whole(), &ConfigChange::cycle),
             changes.field({QObject::tr("Lines"), QObject::tr("They follow the config and any earlier changes."),
                            FieldShape::Lines, QObject::tr("such as GROUP_ACCEPT_SURPLUS = True")},
                           notation::lines(), &ConfigChange::lines)}};
}

std::vector<Field> assumptionFields() {
    const EntryAccess<Scenario> whole = scenarioAccess();
    const auto firstAssumed = [](const Scenario& scenario) {
        return std::ranges::find_if(scenario.jobs, &Batch::runtimeAssumed);
    };
    return {
        whole
            .field(
                {QObject::tr("Assumed run time"),
                 QObject::tr("For every batch whose run time neither a history nor you have given."), FieldShape::Wide},
                notation::duration(), [=](const Scenario& scenario) { return firstAssumed(scenario)->runtimes.at(0); },
                assumeRuntime)
            .onlyIf([=](const Scenario& scenario, std::size_t /*entry*/) {
                return firstAssumed(scenario) != scenario.jobs.end();
            }),
        whole.field(
            {QObject::tr("Seed"), QObject::tr("Another seed gives other random arrivals and run times."),
             FieldShape::Wide},
            notation::whole(), [](const Scenario& scenario) { return static_cast<std::int64_t>(scenario.seed); },
            [](Scenario& scenario, std::int64_t seed) { scenario.seed = static_cast<std::uint64_t>(seed); }),
        whole.field({QObject::tr("Warm-up"),
                     QObject::tr("Findings and comparisons leave out this much of the start, because filling an empty "
                                 "pool says nothing of the quotas."),
                     FieldShape::Wide},
                    notation::duration(), &Scenario::warmUp),
        whole.field({QObject::tr("Start time"),
                     QObject::tr("What the pool's clocks show as the run starts. Day and night, ClockMin and ClockDay "
                                 "follow it."),
                     FieldShape::Wide},
                    notation::moment(), &Scenario::startTime)};
}

} // namespace quotalab
