#include "core/pool/defrag.h"

#include "core/match/fingerprint.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

/// The figures in a partitionable slot's ad that are of the whole machine.
class MachineFigures final : public classad::Attributes {
public:
    MachineFigures(SlotId machine, const Startds& startds, const StartdSettings& startd, const Matcher& matcher)
        : m_parts(startds.dynamicSlotsOf(machine)), m_startds(startds),
          m_toVacate(startd.maxVacateTime.constant.value_or(0)), m_matcher(matcher) {}

    classad::Binding find(const classad::Name& name) const override {
        static const classad::Name count("NumDynamicSlots");
        static const classad::Name gracefulBadput("ExpectedMachineGracefulDrainingBadput");
        static const classad::Name quickBadput("ExpectedMachineQuickDrainingBadput");
        static const classad::Name gracefulEnd("ExpectedMachineGracefulDrainingCompletion");
        static const classad::Name quickEnd("ExpectedMachineQuickDrainingCompletion");
        if (name == count) {
            return classad::Value::integer(std::ssize(m_parts));
        }
        if (name != gracefulBadput && name != quickBadput && name != gracefulEnd && name != quickEnd) {
            return {};
        }
        // The startd expects the worst: that every job runs for as long as it may, and is then evicted.
        const double now = m_matcher.now();
        double badput = 0;
        double end = now;
        for (const SlotId id : m_parts) {
            if (const Slot& slot = m_startds[id]; slot.runsJob()) {
                const bool isGraceful = name == gracefulBadput || name == gracefulEnd;
                const double goneAt = std::max(now + m_toVacate, isGraceful ? slot.retiresAt() : now);
                badput += static_cast<double>(slot.resources.cpus) * (goneAt - slot.activitySince);
                end = std::max(end, goneAt);
            }
        }
        constexpr double largest = std::numeric_limits<std::int32_t>::max();
        const double figure = name == gracefulBadput || name == quickBadput
                                  ? badput
                                  : static_cast<double>(m_matcher.catalogue().startTime) + end;
        return classad::Value::integer(static_cast<std::int64_t>(std::clamp(figure, 0.0, largest)));
    }

private:
    std::span<const SlotId> m_parts;
    const Startds& m_startds;
    double m_toVacate;
    const Matcher& m_matcher;
};

/// Returns how many drains a poll may start. What whole polls leave of the rate is made up at each hour and day.
double drainsDue(const DefragSettings& settings, std::int64_t now, std::optional<std::int64_t> lastPoll) {
    constexpr double slack = 0.00001;
    constexpr std::int64_t hour = 3600;
    constexpr std::int64_t day = 24 * hour;
    const auto interval = static_cast<double>(settings.interval);
    const double rate = settings.machinesPerHour / hour * interval;
    const double eachPoll = std::floor(rate + slack);
    const double missedInAnHour = (rate - eachPoll) / interval * hour;
    const double eachHour = std::floor(missedInAnHour + slack);
    const double eachDay = settings.interval > day ? 0 : std::floor((missedInAnHour - eachHour) * 24 + 0.5);
    const auto madeUp = [&](double drains, std::int64_t period) {
        if (drains <= 0 || !lastPoll || *lastPoll / period == now / period) {
            return 0.0;
        }
        const double partLeft =
            static_cast<double>(period - now % period + settings.interval) / static_cast<double>(period);
        return std::min(drains, std::floor(drains * partLeft + 0.5));
    };
    return eachPoll + madeUp(eachHour, hour) + madeUp(eachDay, day);
}

} // namespace

DefragOrders decideDrains(const Settings& settings, const Startds& startds, std::optional<double> lastPoll,
                          Matcher& matcher) {
    const DefragSettings& defrag = settings.defrag;
    const Catalogue& catalogue = matcher.catalogue();
    const auto valueOf = [&](const std::optional<classad::Expression>& knob, SlotId machine) {
        const MachineFigures figures(machine, startds, settings.startd, matcher);
        AdPair ad = matcher.pair(startds[machine]);
        ad.addToSlot(figures);
        return knob ? ad.evaluate(*knob) : classad::Value();
    };

    DefragOrders orders;
    std::int64_t draining = 0;
    std::int64_t whole = 0;
    std::vector<SlotId> candidates;
    for (const MachineClassId machineClass : catalogue.machines.ids()) {
        const bool isPartitionable = catalogue.machines[machineClass].kind != SlotKind::Static;
        for (std::size_t number = 0; isPartitionable && number < startds.machineCount(machineClass); ++number) {
            const SlotId machine = startds.machine(machineClass, number);
            const bool isWhole = valueOf(defrag.wholeMachine, machine).isTrue();
            whole += isWhole ? 1 : 0;
            draining += startds[machine].isDraining ? 1 : 0;
            if (startds[machine].isDraining && valueOf(defrag.cancelRequirements, machine).isTrue()) {
                orders.cancel.push_back(machine);
            } else if (!startds[machine].isDraining && !isWhole) {
                candidates.push_back(machine);
            }
        }
    }

    // The counts are from before the cancelling, and once below a limit, a poll starts all its drains.
    const std::int64_t now = catalogue.timestamp(matcher.now());
    const double due = drainsDue(defrag, now, lastPoll ? std::optional(catalogue.timestamp(*lastPoll)) : std::nullopt);
    const auto isReached = [](std::int64_t limit, std::int64_t count) { return limit >= 0 && count >= limit; };
    if (due < 1 || isReached(defrag.maxConcurrentDraining, draining) || isReached(defrag.maxWholeMachines, whole)) {
        return orders;
    }
    std::vector<std::tuple<double, std::uint64_t, SlotId>> ranked;
    for (const SlotId machine : candidates) {
        if (!defrag.requirements || valueOf(defrag.requirements, machine).isTrue()) {
            const double rank = valueOf(defrag.rank, machine).number().value_or(0);
            const PoolPosition& position = startds[machine].position;
            const std::uint64_t lot =
                Fingerprint(catalogue.seed).add(now).add(position.machineClass.index(), position.machine).value();
            ranked.emplace_back(std::isnan(rank) ? 0 : -rank, lot, machine);
        }
    }
    std::ranges::sort(ranked);
    for (std::size_t place = 0; place < ranked.size() && static_cast<double>(place) < due; ++place) {
        orders.drain.push_back(std::get<SlotId>(ranked[place]));
    }
    return orders;
}

} // namespace quotalab
