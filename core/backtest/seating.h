#pragma once

#include "core/scenario/history.h"

namespace quotalab {

/// Finds room for the jobs that ran when a stretch began, on machines that are empty at first.
class Seating {
public:
    /// The history must outlive it.
    explicit Seating(const History& history);

    /// Each returns a claim with one place and no batch, or nothing if there is no room.
    std::optional<Claims> onItsMachine(const PastJobs& fate);
    std::optional<Claims> anywhere(const PastJobs& fate);

private:
    struct Room {
        std::size_t machineClass = 0;
        std::int64_t number = 0; ///< It counts within the class, from 1.
        std::int64_t cpus = 0;
        std::int64_t memory = 0;
        std::int64_t disk = 0;
        ResourceAmounts resources;
    };

    std::optional<Claims> take(Room& room, const PastJobs& fate);

    const History& m_history;
    std::vector<Room> m_rooms; ///< There is one for each machine, in pool order.
    /// Room only shrinks, so a batch's search goes on where it last ended.
    std::vector<std::size_t> m_searchedByBatch;
};

} // namespace quotalab
