#include "core/scenario/job_disks.h"

#include "core/scenario/job_ids.h"

#include <algorithm>
#include <cassert>
#include <functional>

namespace quotalab {

void moveJobsFirst(Batch& batch, std::span<const std::size_t> positions) {
    if (positions.empty() || std::ranges::max(positions) >= batch.disks.size()) {
        return;
    }
    std::vector<std::int64_t> disks;
    disks.reserve(batch.disks.size());
    std::vector<bool> moved(batch.disks.size());
    for (const std::size_t position : positions) {
        assert(!moved[position]);
        moved[position] = true;
        disks.push_back(batch.disks[position]);
    }
    for (std::size_t position = 0; position < moved.size(); ++position) {
        if (!moved[position]) {
            disks.push_back(batch.disks[position]);
        }
    }
    batch.disks = std::move(disks);
}

void dropFirstJobs(Batch& batch, std::int64_t count) {
    assert(count >= 0 && count < batch.count);
    batch.count -= count;
    batch.jobIds = withoutFirstJobs(batch.jobIds, count);
    std::vector<std::int64_t>& disks = batch.disks;
    if (disks.empty()) {
        return;
    }
    std::ranges::rotate(disks, disks.begin() + count % std::ssize(disks));
    if (!batch.arrivals && std::ssize(disks) > batch.count) {
        disks.resize(static_cast<std::size_t>(batch.count));
    }
}

void mergeEqualDisks(Batch& batch) {
    if (batch.disks.size() > 1 && std::ranges::adjacent_find(batch.disks, std::not_equal_to()) == batch.disks.end()) {
        batch.disks = std::vector{batch.disks.front()};
    }
}

} // namespace quotalab
