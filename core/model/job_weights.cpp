#include "core/model/job_weights.h"

#include "core/match/matcher.h"
#include "core/match/names.h"

#include <cmath>

namespace quotalab {

classad::Binding JobWeights::Amounts::find(const classad::Name& name) const {
    for (const auto& [known, amount] : amounts) {
        if (*known == name) {
            return classad::Value::integer(amount);
        }
    }
    return rest != nullptr ? rest->find(name) : classad::Binding();
}

JobWeights::JobWeights(const classad::Ad& job, const Catalogue& catalogue, const StartdSettings& startd,
                       const ScheddSettings& schedd, classad::Environment environment)
    : m_startd(startd), m_schedd(schedd), m_environment(environment) {
    const auto asked = [&](const classad::Name& request, std::int64_t otherwise) {
        const classad::Value value = classad::evaluateAttribute(request, job, nullptr, m_environment);
        return value.number() ? requestedAmount(value) : otherwise;
    };
    m_job.rest = &job;
    // The schedd guesses so where a request depends on the slot.
    constexpr std::int64_t guessPerCore = 1024;
    constexpr std::int64_t mostCores = 1'000'000'000;
    const std::int64_t cpus = std::min(asked(names::requestCpus, 1), mostCores);
    const auto& [cpusName, memoryName, diskName] = names::amounts;
    m_guessedSlot.amounts = {{&cpusName, cpus},
                             {&memoryName, asked(names::requestMemory, cpus * guessPerCore)},
                             {&diskName, asked(names::requestDisk, cpus * guessPerCore)}};
    m_wholeSlot = m_guessedSlot;
    for (const OtherResource& resource : catalogue.otherResources) {
        m_wholeSlot.amounts.emplace_back(&resource.amount, asked(resource.request, 0));
    }
}

void JobWeights::setDisk(std::int64_t disk) {
    m_job.amounts = {{&names::requestDisk, disk}};
    m_guessedSlot.amounts[2].second = m_wholeSlot.amounts[2].second = disk;
}

double JobWeights::ofItsSlot() {
    return weightBy(m_startd.slotWeight, m_wholeSlot, &m_job);
}

double JobWeights::advertised() {
    if (!m_schedd.useSlotWeight) {
        return static_cast<double>(m_guessedSlot.amounts.front().second);
    }
    return std::trunc(m_schedd.idleJobWeight ? weightBy(*m_schedd.idleJobWeight, m_job, nullptr)
                                             : weightBy(m_startd.slotWeight, m_guessedSlot, nullptr));
}

/// It falls back on the job's cores.
double JobWeights::weightBy(const classad::Expression& expression, const Amounts& my, const Amounts* target) {
    const classad::Value weight = classad::evaluate(expression, &my, target, m_environment);
    return weight.number() ? usableWeight(weight) : static_cast<double>(m_guessedSlot.amounts.front().second);
}

} // namespace quotalab
