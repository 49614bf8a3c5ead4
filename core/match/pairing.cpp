#include "core/match/pairing.h"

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

} // namespace

Pairing::Pairing(const Slot& slot, const classad::Ad* job, const Catalogue& catalogue, const Settings& settings,
                 Moment& moment)
    : m_view{slot, catalogue, moment, settings.negotiator.considerPreemption}, m_job(job),
      m_environment(moment.environment()), m_meter(moment.meter) {}

/// Lets the run be stopped, however slow the expressions are.
template <typename Describe>
classad::Value Pairing::metered(classad::Value value, Describe describe) {
    if (std::exchange(m_environment.ranAway, false)) {
        m_meter.refuse("On the machines \"" + m_view.catalogue.machines[m_view.slot.position.machineClass].name +
                       "\", " + describe() + " " + std::string(classad::runawayCause));
    }
    constexpr std::int64_t evaluatorStepsInOne = 32;
    const auto steps = static_cast<std::int64_t>(std::exchange(m_environment.steps, 0));
    m_meter.countSteps(steps);
    m_meter.tick(1 + steps / evaluatorStepsInOne);
    return value;
}

classad::Value Pairing::evaluate(const classad::Expression& expression) {
    return metered(classad::evaluate(expression, &m_slotAd, jobAd(), m_environment),
                   [&] { return beginningOf(expression); });
}

classad::Value Pairing::evaluateForJob(const classad::Expression& expression) {
    return metered(classad::evaluate(expression, &m_jobAd, &m_slotAd, m_environment),
                   [&] { return beginningOf(expression); });
}

classad::Ad Pairing::slotAd() const {
    classad::Ad ad = m_view.catalogue.machines[m_view.slot.position.machineClass].ad;
    const auto add = [&](const classad::Name& name) {
        const classad::Binding binding = m_slotAd.find(name);
        if (const auto* value = std::get_if<classad::Value>(&binding); value != nullptr && !value->isUndefined()) {
            ad.set(name.spelling(), classad::Expression(*value));
        }
    };
    for (const LiveSlotAttribute& attribute : liveSlotAttributes()) {
        add(attribute.name);
    }
    for (const OtherResource& resource : m_view.catalogue.otherResources) {
        add(resource.amount);
    }
    return ad;
}

classad::Value Pairing::ofSlot(const classad::Name& name) {
    return metered(classad::evaluateAttribute(name, m_slotAd, jobAd(), m_environment), [&] {
        return name == names::requirements ? "the slot's Start or Requirements" : "the slot's " + name.spelling();
    });
}

classad::Value Pairing::ofJob(const classad::Name& name) {
    return metered(classad::evaluateAttribute(name, m_jobAd, &m_slotAd, m_environment), [&] {
        const classad::Expression* owner = m_job->get(classad::Name("Owner"));
        return "the " + name.spelling() + " of a job" + (owner != nullptr ? " of " + owner->text() : "");
    });
}

Lifetime Pairing::lifetime() const {
    if (m_environment.readRandom) {
        return Lifetime::Once;
    }
    return std::max(m_lifetime, m_environment.readClock ? Lifetime::Moment : Lifetime::Run);
}

classad::Binding Pairing::SlotAd::find(const classad::Name& name) const {
    const SlotView& view = m_pairing.m_view;
    if (const LiveSlotAttribute* found = findLiveSlotAttribute(name)) {
        // An unclaimed slot lacks a claim's attributes for as long as it stays in its class.
        if (view.slot.claim || found->part == SlotPart::Common) {
            m_pairing.shorten(found->lifetime);
        }
        if (classad::Binding binding = found->read(view); !std::holds_alternative<std::monostate>(binding)) {
            return binding;
        }
    }
    const auto& others = view.catalogue.otherResources;
    if (const auto found = std::ranges::find(others, name, &OtherResource::amount); found != others.end()) {
        return classad::Value::integer(view.slot.resources.others[static_cast<std::size_t>(found - others.begin())]);
    }
    return view.catalogue.machines[view.slot.position.machineClass].ad.find(name);
}

classad::Binding Pairing::JobAd::find(const classad::Name& name) const {
    const LiveJobAttribute* found = findLiveJobAttribute(name);
    if (found == nullptr) {
        return m_pairing.m_job->find(name);
    }
    m_pairing.shorten(Lifetime::Once);
    const Moment& moment = m_pairing.m_view.moment;
    return moment.serving ? found->read(*moment.serving, moment) : classad::Binding();
}

} // namespace quotalab
