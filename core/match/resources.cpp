#include "core/match/resources.h"

#include <algorithm>
#include <cassert>
#include <functional>

namespace quotalab {

bool Resources::holds(const Resources& part) const {
    return cpus >= part.cpus && memory >= part.memory && disk >= part.disk &&
           std::ranges::equal(others, part.others, std::greater_equal());
}

bool Resources::isNothing() const {
    return cpus == 0 && memory == 0 && disk == 0 && std::ranges::count(others, 0) == std::ssize(others);
}

Resources& Resources::operator+=(const Resources& part) {
    assert(others.size() == part.others.size());
    cpus += part.cpus;
    memory += part.memory;
    disk += part.disk;
    std::ranges::transform(others, part.others, others.begin(), std::plus());
    return *this;
}

Resources& Resources::operator-=(const Resources& part) {
    assert(others.size() == part.others.size());
    cpus -= part.cpus;
    memory -= part.memory;
    disk -= part.disk;
    std::ranges::transform(others, part.others, others.begin(), std::minus());
    return *this;
}

Resources roundedUp(Resources request) {
    constexpr std::int64_t memoryStep = 128;
    constexpr std::int64_t diskStep = 1024;
    request.memory = (request.memory + memoryStep - 1) / memoryStep * memoryStep;
    request.disk = (request.disk + diskStep - 1) / diskStep * diskStep;
    return request;
}

} // namespace quotalab
