#include "core/match/demand.h"

#include "core/match/names.h"

#include <algorithm>

namespace quotalab {
namespace {

// A startd hands out memory and disk in these steps.
constexpr std::int64_t memoryStep = 128;
constexpr std::int64_t diskStep = 1024;

std::int64_t amountOf(const classad::Value& value) {
    const double number = value.number().value_or(0);
    return number > 0 ? static_cast<std::int64_t>(std::ceil(std::min(number, 1e18))) : 0;
}

std::int64_t roundedUp(std::int64_t amount, std::int64_t step) {
    return (amount + step - 1) / step * step;
}

Resources requestOf(Pairing& pairing, const Catalogue& catalogue) {
    Resources request{amountOf(pairing.ofJob(names::requestCpus)), amountOf(pairing.ofJob(names::requestMemory)),
                      amountOf(pairing.ofJob(names::requestDisk))};
    for (const OtherResource& resource : catalogue.otherResources) {
        request.others.push_back(amountOf(pairing.ofJob(resource.request)));
    }
    return request;
}

/// The slot's own Consumption attributes override the usual amounts.
void applyPolicy(Resources& amounts, Pairing& pairing, const Catalogue& catalogue) {
    const auto apply = [&](std::int64_t& amount, const classad::Name& name) {
        if (const classad::Value value = pairing.ofSlot(name); value.number()) {
            amount = amountOf(value);
        }
    };
    apply(amounts.cpus, names::consumptionCpus);
    apply(amounts.memory, names::consumptionMemory);
    apply(amounts.disk, names::consumptionDisk);
    for (std::size_t i = 0; i < amounts.others.size(); ++i) {
        apply(amounts.others[i], catalogue.otherResources[i].consumption);
    }
}

} // namespace

Resources leastRequestOf(const classad::Ad& job) {
    const auto plain = [&](const classad::Name& name) {
        const classad::Expression* request = job.get(name);
        return request != nullptr && request->literal() != nullptr ? amountOf(*request->literal()) : 0;
    };
    return {plain(names::requestCpus), plain(names::requestMemory)};
}

std::optional<Resources> demandOn(const Slot& slot, Pairing& pairing, const Catalogue& catalogue) {
    const Resources& available = slot.resources;
    const SlotKind kind = catalogue.kindOf(slot);
    const Resources request = requestOf(pairing, catalogue);
    if (kind == SlotKind::Static) {
        // Cores, memory and disk are left to the two Requirements, which a site may have relaxed.
        const bool enough = std::ranges::equal(available.others, request.others, std::greater_equal());
        return enough ? std::optional(available) : std::nullopt;
    }

    Resources demand = request;
    demand.memory = roundedUp(request.memory, memoryStep);
    demand.disk = roundedUp(request.disk, diskStep);
    if (kind == SlotKind::Consumption) {
        applyPolicy(demand, pairing, catalogue);
    } else {
        // Where only the rounding does not fit, the job gets what is left.
        demand.memory = std::max(request.memory, std::min(demand.memory, available.memory));
        demand.disk = std::max(request.disk, std::min(demand.disk, available.disk));
    }
    const bool takesNothing = demand.cpus == 0 && demand.memory == 0 && demand.disk == 0 &&
                              std::ranges::count(demand.others, 0) == std::ssize(demand.others);
    return available.holds(demand) && !takesNothing ? std::optional(demand) : std::nullopt;
}

} // namespace quotalab
