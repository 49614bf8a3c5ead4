#include "core/scenario/named_values.h"
#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"
#include "ui/common/wording.h"
#include "ui/pool/entry_kinds.h"

#include <QObject>
#include <QRgb>

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

double coresIn(const MachineClass& machines) {
    return static_cast<double>(machines.count * machines.cpus);
}

EntryLine machineLine(const Scenario& scenario, std::size_t entry) {
    const MachineClass& machines = scenario.machines[entry];
    QString detail = countText(coresIn(machines), "core");
    if (machines.cpus > 1) {
        detail = QString("%1 × %2 = %3").arg(notation::whole().text(machines.count)).arg(machines.cpus).arg(detail);
    }
    for (const auto& [name, amount] : machines.resources) {
        const double total = static_cast<double>(amount) * static_cast<double>(machines.count);
        detail += total > 0 ? ", " + amountText(total) + ' ' + toQString(name) : QString();
    }
    if (!machines.draining.empty()) {
        detail += QObject::tr(", %1 draining").arg(amountText(static_cast<double>(machines.draining.size())));
    }
    return {toQString(machines.name), detail, machineColour(entry)};
}

Field drainingField() {
    // setMachineClass() would drop a number beyond the class in silence, where the user must be told.
    const EntryAccess<MachineClass> machines{
        [](const Scenario& scenario, std::size_t entry) -> const MachineClass& { return scenario.machines[entry]; },
        [](Draft& draft, MachineClass entry) { draft.scenario.machines[draft.entry] = std::move(entry); }};
    return machines.field({QObject::tr("Draining"),
                           QObject::tr("The machines, by their numbers from 1, that are draining as the run starts."),
                           FieldShape::Wide, QObject::tr("none, or such as 1, 4-6")},
                          notation::machineNumbers(), &MachineClass::draining);
}

std::vector<Field> machineFields() {
    using namespace notation;
    const EntryAccess<MachineClass> machines{
        [](const Scenario& scenario, std::size_t entry) -> const MachineClass& { return scenario.machines[entry]; },
        [](Draft& draft, MachineClass entry) { setMachineClass(draft.scenario, draft.entry, std::move(entry)); }};
    return {
        machines.field({QObject::tr("Name"),
                        QObject::tr("Its slots are named slot1@<name>-1, slot1@<name>-2 and so on."),
                        FieldShape::Column},
                       words(), &MachineClass::name),
        machines.field(
            {QObject::tr("Slot"),
             QObject::tr("Static: the whole machine runs one job.\nPartitionable: each job carves out "
                         "what it asks for.\nConsumption: likewise, but the negotiator does the "
                         "carving (CONSUMPTION_POLICY).\nOn both, the schedd fills what is left whatever the quota, "
                         "unless CLAIM_PARTITIONABLE_LEFTOVERS is false."),
             FieldShape::Column},
            oneOf<SlotKind>({QObject::tr("Static"), QObject::tr("Partitionable"), QObject::tr("Consumption")}),
            &MachineClass::slot),
        machines.field(
            {QObject::tr("Machines"), QObject::tr("How many there are as the run starts."), FieldShape::Column},
            whole(), &MachineClass::count),
        machines.field({QObject::tr("Cores"), QObject::tr("Of each machine (Cpus)."), FieldShape::Column}, whole(),
                       &MachineClass::cpus),
        machines.field(
            {QObject::tr("Memory"), QObject::tr("Of each machine. A bare number is MiB."), FieldShape::Column},
            size(SizeUnit::MiB), &MachineClass::memory),
        machines.field({QObject::tr("Disk"), QObject::tr("Of each machine. A bare number is KiB."), FieldShape::Column},
                       size(SizeUnit::KiB), &MachineClass::disk),
        machines.field(
            {QObject::tr("GPUs"), QObject::tr("Of each machine."), FieldShape::Column}, optionalWhole(),
            [](const MachineClass& each) { return valueNamed(each.resources, "GPUs"); },
            [](MachineClass& each, std::optional<std::int64_t> gpus) {
                setNamed(each.resources, "GPUs", gpus == 0 ? std::nullopt : gpus);
            }),
        machines.field({QObject::tr("Resources"),
                        QObject::tr("Of each machine. A job asks for Licences with its attribute RequestLicences."),
                        FieldShape::Wide, QObject::tr("such as Licences = 2")},
                       resources(), &MachineClass::resources),
        machines.field(
            {QObject::tr("Start"), QObject::tr("Which jobs the machine takes, and when (START)."), FieldShape::Wide},
            words(), &MachineClass::start),
        machines.field({QObject::tr("Rank"), QObject::tr("Which jobs it prefers (RANK). One of higher rank preempts."),
                        FieldShape::Wide},
                       words(), &MachineClass::rank),
        drainingField(),
        machines.field({QObject::tr("Attributes"), QObject::tr("More for its ad, one a line."), FieldShape::Lines,
                        QObject::tr("such as Rack = \"r7\"")},
                       attributes(), &MachineClass::attributes),
    };
}

EntryLine eventLine(const Scenario& scenario, std::size_t entry) {
    const PoolEvent& event = scenario.events[entry];
    const auto machines = std::ranges::find(scenario.machines, event.machines, &MachineClass::name);
    return {
        QObject::tr("After %1").arg(notation::duration().text(event.at)),
        QObject::tr("%1 has %2").arg(toQString(event.machines), countText(static_cast<double>(event.count), "machine")),
        machineColour(static_cast<std::size_t>(machines - scenario.machines.begin()))};
}

std::vector<Field> eventFields() {
    const EntryAccess<PoolEvent> events{
        [](const Scenario& scenario, std::size_t entry) -> const PoolEvent& { return scenario.events[entry]; },
        [](Draft& draft, PoolEvent entry) { draft.scenario.events[draft.entry] = std::move(entry); }};
    Field machines =
        events.field({QObject::tr("Class"),
                      QObject::tr("The machine class that changes in size. An outage and its recovery move together."),
                      FieldShape::Wide},
                     notation::words(), &PoolEvent::machines);
    machines.apply = [](Draft& draft, const QString& name) {
        moveEvent(draft.scenario, draft.entry, name.toStdString());
        return QString();
    };
    machines.choices = [](const Scenario& scenario, std::size_t /*entry*/) {
        QStringList names;
        for (const MachineClass& each : scenario.machines) {
            names.append(toQString(each.name));
        }
        return names;
    };
    Field size = events.field({QObject::tr("New size"),
                               QObject::tr("How many machines it has from then on, or a percentage of those at the "
                                           "start, such as 75 %. The jobs of those that go become idle."),
                               FieldShape::Wide},
                              notation::whole(), &PoolEvent::count);
    size.apply = [asNumber = size.apply](Draft& draft, const QString& text) {
        if (!text.trimmed().endsWith('%')) {
            return asNumber(draft, text);
        }
        const auto [part, fault] = notation::percent().read(text);
        const auto machinesOf = std::ranges::find(draft.scenario.machines, draft.scenario.events[draft.entry].machines,
                                                  &MachineClass::name);
        return fault.isEmpty() ? asNumber(draft, QString::number(part * static_cast<double>(machinesOf->count), 'f', 0))
                               : fault;
    };
    return {events.field({QObject::tr("After"), QObject::tr("From the start of the run."), FieldShape::Wide},
                         notation::duration(), &PoolEvent::at),
            std::move(machines), std::move(size)};
}

} // namespace

QColor machineColour(std::size_t entry) {
    constexpr std::array<QRgb, 5> slates{0x55748F, 0xA3BCD0, 0x7C6F9B, 0x6FA3A0, 0xB9AFD1};
    return {slates[entry % slates.size()]};
}

void appendMachineClass(Draft& draft) {
    addMachineClass(draft.scenario, usualMachines(10));
    draft.entry = draft.scenario.machines.size() - 1;
}

EntryKind machineEntries() {
    return {"machines",
            QObject::tr("Machine classes"),
            QObject::tr("The pool has no machines. Add a class, pick a preset, or import your own."),
            [](const Scenario& scenario) { return scenario.machines.size(); },
            machineLine,
            machineFields(),
            {},
            appendMachineClass};
}

EntryKind eventEntries() {
    return {"events",
            QObject::tr("Events"),
            QObject::tr("The pool keeps its size. Add an outage to see who loses when it shrinks, or growth to see who "
                        "gains."),
            [](const Scenario& scenario) { return scenario.events.size(); },
            eventLine,
            eventFields()};
}

std::vector<Field> staleAdFields() {
    const EntryAccess<Staleness> stale{
        [](const Scenario& scenario, std::size_t /*entry*/) -> const Staleness& { return scenario.stale; },
        [](Draft& draft, Staleness entry) { draft.scenario.stale = std::move(entry); }};
    return {stale.field({QObject::tr("Stale slot ads"),
                         QObject::tr("How long a slot still looks claimed to the negotiator after its job has gone.")},
                        notation::duration(), &Staleness::slotAds),
            stale.field({QObject::tr("Stale submitter ads"),
                         QObject::tr("How long a submitter still asks for slots after its last job has gone.")},
                        notation::duration(), &Staleness::submitterAds)};
}

} // namespace quotalab
