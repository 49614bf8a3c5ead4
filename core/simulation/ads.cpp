#include "core/simulation/ads.h"

#include "core/base/random.h"
#include "core/classad/evaluate.h"
#include "core/match/names.h"
#include "core/match/slot_table.h"
#include "core/negotiator/concurrency.h"

#include <algorithm>
#include <unordered_map>

namespace quotalab {
namespace {

using classad::Ad;
using classad::Name;
using classad::Value;

std::string userName(const Batch& batch, const Settings& settings) {
    return batch.user + "@" + (batch.domain.empty() ? settings.schedd.uidDomain : batch.domain);
}

/// Builds ads that share their equal attributes.
class AdMaker {
public:
    AdMaker(const Scenario& scenario, const Settings& settings)
        : m_scenario(scenario), m_settings(settings), m_random(scenario.seed) {}

    Ad machineAd(const MachineClass& machine) {
        Ad ad;
        set(ad, "MyType", R"("Machine")");
        set(ad, "SlotID", "1");
        set(ad, "Arch", R"("X86_64")");
        set(ad, "OpSys", R"("LINUX")");
        set(ad, "State", R"("Unclaimed")");
        set(ad, "Activity", R"("Idle")");
        set(ad, "Start", machine.start);
        set(ad, "Requirements", "START");
        set(ad, "Rank", machine.rank);
        ad.set("SlotWeight", m_settings.startd.slotWeight);
        setAll(ad, machine.attributes);
        return ad;
    }

    Ad jobAd(const Batch& batch) {
        Ad ad;
        set(ad, "MyType", R"("Job")");
        setText(ad, "Owner", batch.user);
        setText(ad, "User", userName(batch, m_settings));
        if (!batch.group.empty()) {
            setText(ad, "AcctGroup", batch.group);
            setText(ad, "AcctGroupUser", batch.user);
            setText(ad, "AccountingGroup", batch.group + "." + batch.user);
        }
        set(ad, "QDate", std::to_string(m_scenario.startTime.sinceEpoch + static_cast<std::int64_t>(batch.submitAt)));
        set(ad, "Rank", batch.rank);
        // The line break ends any comment in the user's text.
        set(ad, "Requirements",
            "(" + batch.requirements + "\n) && (TARGET.Cpus >= RequestCpus) && (TARGET.Memory >= RequestMemory)");
        set(ad, "RequestCpus", std::to_string(batch.cpus));
        set(ad, "RequestMemory", std::to_string(batch.memory));
        setAll(ad, batch.attributes);
        if (!batch.disks.empty()) {
            set(ad, "RequestDisk", std::to_string(batch.disks.front()));
        }
        return ad;
    }

    Value valueOf(const Name& name, const Ad& ad) {
        classad::Environment environment = startingEnvironment();
        return classad::evaluateAttribute(name, ad, nullptr, environment);
    }

    /// The schedd's guess: the weight of a slot that is just the size of the request.
    double idleWeight(const Ad& job, const Catalogue& catalogue) {
        Ad slot;
        const auto size = [&](std::string_view resource, const Name& request) {
            const Value amount = valueOf(request, job);
            slot.set(resource, classad::Expression(amount.number() ? amount : Value::integer(0)));
        };
        size("Cpus", names::requestCpus);
        size("Memory", names::requestMemory);
        size("Disk", names::requestDisk);
        for (const OtherResource& resource : catalogue.otherResources) {
            size(resource.amount.spelling(), resource.request);
        }
        classad::Environment environment = startingEnvironment();
        return usableWeight(classad::evaluate(m_settings.startd.slotWeight, &slot, &job, environment));
    }

private:
    classad::Environment startingEnvironment() {
        return {
            .now = m_scenario.startTime.sinceEpoch, .utcOffset = m_scenario.startTime.utcOffset, .random = &m_random};
    }

    void set(Ad& ad, const std::string& name, const std::string& text) {
        Ad::Entry& shared = m_attributes[name + "=" + text];
        if (!shared) {
            const auto expression = classad::parse(text).expression.value_or(classad::Expression(Value::error()));
            shared = std::make_shared<classad::Attribute>(classad::Attribute{Name(name), expression});
        }
        ad.set(shared);
    }

    void setText(Ad& ad, const std::string& name, const std::string& text) {
        set(ad, name, Value::string(text).text());
    }

    void setAll(Ad& ad, const AttributeTexts& attributes) {
        for (const auto& [name, text] : attributes) {
            set(ad, name, text);
        }
    }

    const Scenario& m_scenario;
    const Settings& m_settings;
    Random m_random;
    std::unordered_map<std::string, Ad::Entry> m_attributes;
};

void addMachines(const Scenario& scenario, AdMaker& maker, Catalogue& catalogue) {
    auto& others = catalogue.otherResources;
    for (const MachineClass& machine : scenario.machines) {
        for (const auto& [name, amount] : machine.resources) {
            if (std::ranges::find(others, Name(name), &OtherResource::amount) == others.end()) {
                others.push_back({Name(name), Name("Request" + name), Name("Consumption" + name)});
            }
        }
    }
    for (const MachineClass& machine : scenario.machines) {
        const Resources size{machine.cpus, machine.memory, machine.disk, otherAmounts(machine.resources, catalogue)};
        catalogue.machines.add({machine.name, machine.slot, size, maker.machineAd(machine), machine.slotNames});
    }
}

void addJobs(const Scenario& scenario, const Settings& settings, AdMaker& maker, ScenarioAds& ads) {
    std::unordered_map<std::string, SubmitterId> submitters;
    std::map<std::tuple<SubmitterId, std::string, std::string>, ClaimantId> claimants;
    for (const Batch& batch : scenario.jobs) {
        const std::string name = submitterName(batch, settings);
        SubmitterId& submitter = submitters[name];
        if (!submitter.valid()) {
            submitter = ads.submitters.add(name);
        }
        Ad ad = maker.jobAd(batch);
        const Value user = maker.valueOf(Name("User"), ad);
        const Value limitsValue = maker.valueOf(names::concurrencyLimits, ad);
        const std::string limits = limitsValue.asString() != nullptr ? *limitsValue.asString() : "";
        ClaimantId& claimant = claimants[{submitter, user.text(), limits}];
        if (!claimant.valid()) {
            claimant =
                ads.catalogue.claimants.add({submitter, user, batch.group.empty() ? Value() : Value::string(name),
                                             limits, parseConcurrencyLimits(limits)});
        }
        ads.owners.add(submitter);
        ads.idleWeights.add(maker.idleWeight(ad, ads.catalogue));
        ads.catalogue.jobs.add({std::move(ad), claimant});
    }
}

} // namespace

std::string submitterName(const Batch& batch, const Settings& settings) {
    return (batch.group.empty() ? "" : batch.group + ".") + userName(batch, settings);
}

ScenarioAds adsOf(const Scenario& scenario, const Settings& settings) {
    ScenarioAds ads;
    AdMaker maker(scenario, settings);
    addMachines(scenario, maker, ads.catalogue);
    addJobs(scenario, settings, maker, ads);
    return ads;
}

std::vector<std::int64_t> otherAmounts(const ResourceAmounts& amounts, const Catalogue& catalogue) {
    std::vector<std::int64_t> ordered;
    for (const OtherResource& resource : catalogue.otherResources) {
        const auto found =
            std::ranges::find_if(amounts, [&](const auto& entry) { return Name(entry.first) == resource.amount; });
        ordered.push_back(found != amounts.end() ? found->second : 0);
    }
    return ordered;
}

} // namespace quotalab
