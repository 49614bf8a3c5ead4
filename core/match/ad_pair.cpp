#include "core/match/ad_pair.h"

#include "core/match/fingerprint.h"
#include "core/match/names.h"

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

std::string beginningOf(const classad::Expression& expression) {
    constexpr std::size_t longest = 60;
    const std::string text = expression.text();
    return "the expression " + (text.size() > longest ? text.substr(0, longest) + "..." : text);
}

std::uint64_t seedFor(const AdSources& at, std::uint64_t purpose) {
    const auto [machineClass, machine, dynamic] = at.slot.position;
    return Fingerprint(at.catalogue.seed)
        .add(at.now)
        .add(at.cycle != nullptr ? at.cycle->servingNumber : 0, at.request.index())
        .add(machineClass.index(), machine)
        .add(purpose, dynamic)
        .value();
}

} // namespace

AdPair::AdPair(const AdSources& sources, Meter& meter, std::uint64_t purpose)
    : m_sources(sources), m_meter(meter), m_random(seedFor(sources, purpose)),
      m_environment{.now = sources.catalogue.timestamp(sources.now),
                    .utcOffset = sources.catalogue.utcOffset,
                    .random = &m_random} {}

template <typename Describe>
classad::Value AdPair::metered(classad::Value value, Describe describe) {
    if (std::exchange(m_environment.ranAway, false)) {
        m_meter.refuse("On the machines \"" + m_sources.catalogue.machineOf(m_sources.slot).name + "\", " + describe() +
                       " " + std::string(classad::runawayCause));
    }
    constexpr std::int64_t evaluatorStepsInOne = 32;
    const auto steps = static_cast<std::int64_t>(std::exchange(m_environment.steps, 0));
    m_meter.countSteps(steps);
    m_meter.tick(1 + steps / evaluatorStepsInOne);
    return value;
}

classad::Value AdPair::evaluate(const classad::Expression& expression) {
    return metered(classad::evaluate(expression, &m_slotAd, jobAd(), m_environment),
                   [&] { return beginningOf(expression); });
}

classad::Value AdPair::evaluateForJob(const classad::Expression& expression) {
    return metered(classad::evaluate(expression, &m_jobAd, &m_slotAd, m_environment),
                   [&] { return beginningOf(expression); });
}

classad::Value AdPair::evaluateForJobAlone(const classad::Expression& expression) {
    return metered(classad::evaluate(expression, &m_jobAd, nullptr, m_environment),
                   [&] { return beginningOf(expression); });
}

classad::Value AdPair::ofSlot(const classad::Name& name) {
    return metered(classad::evaluateAttribute(name, m_slotAd, jobAd(), m_environment), [&] {
        return name == names::requirements ? "the slot's Start or Requirements" : "the slot's " + name.spelling();
    });
}

classad::Value AdPair::ofJob(const classad::Name& name) {
    return metered(classad::evaluateAttribute(name, m_jobAd, &m_slotAd, m_environment), [&] {
        const classad::Expression* owner = m_sources.catalogue.jobOf(m_sources.request).ad.get(classad::Name("Owner"));
        return "the " + name.spelling() + " of a job" + (owner != nullptr ? " of " + owner->text() : "");
    });
}

classad::Ad AdPair::slotAd() {
    classad::Ad ad = m_sources.catalogue.machineOf(m_sources.slot).ad;
    const auto add = [&](const classad::Name& name) {
        const classad::Binding binding = findInSlot(name);
        if (const auto* value = std::get_if<classad::Value>(&binding); value != nullptr && !value->isUndefined()) {
            ad.set(name.spelling(), classad::Expression(*value));
        }
    };
    for (const LiveAttribute& attribute : liveSlotAttributes()) {
        add(attribute.name);
    }
    for (const OtherResource& resource : m_sources.catalogue.otherResources) {
        add(resource.amount);
    }
    return ad;
}

Inputs AdPair::inputsRead() const {
    return m_inputs | (m_environment.readClock ? Input::Second : Inputs()) |
           (m_environment.readRandom ? Input::Random : Inputs());
}

classad::Binding AdPair::findInSlot(const classad::Name& name) {
    if (const LiveAttribute* live = findLiveSlotAttribute(name)) {
        classad::Binding binding = live->read(m_sources);
        const bool isPresent = !std::holds_alternative<std::monostate>(binding);
        // Whether an unclaimed slot has an attribute depends on its kind and state alone.
        m_inputs |= isPresent || m_sources.slot.isClaimed() ? live->inputs : Inputs();
        if (isPresent) {
            return binding;
        }
    }
    const std::vector<OtherResource>& others = m_sources.catalogue.otherResources;
    if (const auto found = std::ranges::find(others, name, &OtherResource::amount); found != others.end()) {
        m_inputs |= Input::OtherResources;
        return classad::Value::integer(
            m_sources.slot.resources.others[static_cast<std::size_t>(found - others.begin())]);
    }
    if (m_added != nullptr) {
        if (classad::Binding added = m_added->find(name); !std::holds_alternative<std::monostate>(added)) {
            return added;
        }
    }
    m_inputs |= Input::MachineAd;
    return m_sources.catalogue.machineOf(m_sources.slot).ad.find(name);
}

classad::Binding AdPair::findInJob(const classad::Name& name) {
    if (const LiveAttribute* live = findLiveJobAttribute(name)) {
        m_inputs |= live->inputs;
        return live->read(m_sources);
    }
    m_inputs |= Input::JobAd;
    const JobTemplate& job = m_sources.catalogue.jobOf(m_sources.request);
    const auto& [cpus, memory, disk] = names::requests;
    m_inputs |= name == cpus ? Input::RequestCpus : name == memory ? Input::RequestMemory : Inputs();
    if (name == disk) {
        m_inputs |= Input::RequestDisk;
        if (job.requestCount > 1) {
            return classad::Value::integer(m_sources.catalogue.requests[m_sources.request].size.disk);
        }
    }
    return job.ad.find(name);
}

} // namespace quotalab
