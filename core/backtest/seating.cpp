#include "core/backtest/seating.h"

#include "core/backtest/stretch.h"
#include "core/base/text.h"
#include "core/classad/expression.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Returns the batch's requests for GPUs and the like, as far as they are plain numbers and the machines have such.
ResourceAmounts requestsOf(const Batch& batch, const ResourceAmounts& offered) {
    ResourceAmounts requests;
    for (const auto& [resource, amount] : offered) {
        for (const auto& [name, text] : batch.attributes) {
            const auto parsed =
                equalIgnoringCase(name, "Request" + resource) ? classad::parse(text).expression : std::nullopt;
            if (parsed && parsed->literal() != nullptr && parsed->literal()->asInteger() > 0) {
                requests[resource] = parsed->literal()->asInteger().value_or(0);
            }
        }
    }
    return requests;
}

} // namespace

Seating::Seating(const History& history) : m_history(history), m_searchedByBatch(history.jobs.size()) {
    for (std::size_t index = 0; index < history.machines.size(); ++index) {
        const MachineClass& machines = history.machines[index];
        for (std::int64_t number = 1; number <= machines.count; ++number) {
            m_rooms.push_back({index, number, machines.cpus, machines.memory, machines.disk, machines.resources});
        }
    }
}

std::optional<Claims> Seating::onItsMachine(const PastJobs& fate) {
    const std::int64_t machine = fate.machine.value_or(0);
    return machine >= 1 && machine <= std::ssize(m_rooms) ? take(m_rooms[static_cast<std::size_t>(machine - 1)], fate)
                                                          : std::nullopt;
}

std::optional<Claims> Seating::anywhere(const PastJobs& fate) {
    for (std::size_t& next = m_searchedByBatch[fate.batch]; next < m_rooms.size(); ++next) {
        if (m_history.machines[m_rooms[next].machineClass].start == "false") {
            continue;
        }
        if (std::optional<Claims> claims = take(m_rooms[next], fate)) {
            return claims;
        }
    }
    return {};
}

std::optional<Claims> Seating::take(Room& room, const PastJobs& fate) {
    const Batch& batch = m_history.jobs[fate.batch];
    const std::int64_t cpus = coresOf(fate, m_history);
    if (cpus > room.cpus || batch.memory > room.memory) {
        return {};
    }
    const MachineClass& machines = m_history.machines[room.machineClass];
    Claims claims{.machines = machines.name, .places = {{.machine = room.number}}};
    if (machines.slot == SlotKind::Static) {
        room.cpus = 0;
        return claims;
    }
    claims.resources = requestsOf(batch, room.resources);
    if (std::ranges::any_of(claims.resources,
                            [&](const auto& request) { return request.second > room.resources.at(request.first); })) {
        return {};
    }
    claims.cpus = cpus;
    const std::int64_t rounded = (batch.memory + memoryQuantum - 1) / memoryQuantum * memoryQuantum;
    claims.memory = std::min(fate.memory.value_or(rounded), room.memory);
    claims.disk = std::min(fate.disk.value_or(0), room.disk);
    room.cpus -= claims.cpus;
    room.memory -= claims.memory;
    room.disk -= claims.disk;
    for (const auto& [resource, amount] : claims.resources) {
        room.resources[resource] -= amount;
    }
    return claims;
}

} // namespace quotalab
