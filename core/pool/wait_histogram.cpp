#include "core/pool/wait_histogram.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

/// A double's exponent and first digits are a logarithm that costs nothing. Waits under a second share a bucket.
std::uint64_t bucketOf(double seconds) {
    constexpr unsigned droppedBits = 52 - 5;
    return seconds < 1 ? 0 : std::bit_cast<std::uint64_t>(seconds) >> droppedBits;
}

} // namespace

void WaitHistogram::add(double seconds, std::int64_t jobs) {
    assert(seconds >= 0 && jobs > 0);
    const std::uint64_t wanted = bucketOf(seconds);
    const auto bucket =
        std::ranges::lower_bound(m_buckets, wanted, {}, [](const Bucket& each) { return bucketOf(each.longest); });
    if (bucket == m_buckets.end() || bucketOf(bucket->longest) != wanted) {
        m_buckets.insert(bucket, {seconds, jobs});
    } else {
        *bucket = {std::max(bucket->longest, seconds), bucket->jobs + jobs};
    }
}

void WaitHistogram::add(const WaitHistogram& other) {
    for (const Bucket& bucket : other.m_buckets) {
        add(bucket.longest, bucket.jobs);
    }
}

std::int64_t WaitHistogram::jobs() const {
    std::int64_t sum = 0;
    for (const Bucket& bucket : m_buckets) {
        sum += bucket.jobs;
    }
    return sum;
}

double WaitHistogram::quantile(double fraction) const {
    assert(!m_buckets.empty());
    std::int64_t left = std::llround(std::ceil(fraction * static_cast<double>(jobs())));
    for (const Bucket& bucket : m_buckets) {
        left -= bucket.jobs;
        if (left <= 0) {
            return bucket.longest;
        }
    }
    return m_buckets.back().longest;
}

} // namespace quotalab
