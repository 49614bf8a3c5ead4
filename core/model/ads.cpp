#include "core/model/ads.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/classad/evaluate.h"
#include "core/match/matcher.h"
#include "core/match/names.h"
#include "core/model/job_weights.h"
#include "core/negotiator/concurrency.h"
#include "core/scenario/submitter_names.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace quotalab {
namespace {

using classad::Ad;
using classad::Name;
using classad::Value;

/// Shows an ad, or an empty one, and notes whether a name that `isWatched` was sought in it.
class WatchedAd final : public classad::Attributes {
public:
    using Test = std::function<bool(const Name&)>;
    WatchedAd(const Ad* ad, Test isWatched, bool& seen) : m_ad(ad), m_isWatched(std::move(isWatched)), m_seen(seen) {}

    classad::Binding find(const Name& name) const override {
        m_seen |= m_isWatched(name);
        return m_ad != nullptr ? m_ad->find(name) : classad::Binding();
    }

private:
    const Ad* m_ad;
    Test m_isWatched;
    bool& m_seen;
};

class CatalogueMaker {
public:
    CatalogueMaker(const Scenario& scenario, const Settings& settings, Meter& meter)
        : m_scenario(scenario), m_settings(settings), m_meter(meter), m_random(scenario.seed) {}

    Catalogue make() {
        m_catalogue.startTime = m_scenario.startTime.sinceEpoch;
        m_catalogue.utcOffset = m_scenario.startTime.utcOffset;
        m_catalogue.seed = m_scenario.seed;
        m_catalogue.hasRealTiming = m_scenario.timing.has_value();
        auto& others = m_catalogue.otherResources;
        for (const MachineClass& machine : m_scenario.machines) {
            for (const auto& [name, amount] : machine.resources) {
                if (std::ranges::find(others, Name(name), &OtherResource::amount) == others.end()) {
                    others.push_back({Name(name), Name("Request" + name), Name("Consumption" + name)});
                }
            }
        }
        std::ranges::for_each(m_scenario.machines, std::bind_front(&CatalogueMaker::addMachines, this));
        std::ranges::for_each(m_scenario.jobs, std::bind_front(&CatalogueMaker::addBatch, this));
        return std::move(m_catalogue);
    }

private:
    void addMachines(const MachineClass& machines) {
        Ad ad;
        set(ad, "MyType", R"("Machine")");
        set(ad, "SlotID", "1");
        set(ad, "Arch", R"("X86_64")");
        set(ad, "OpSys", R"("LINUX")");
        set(ad, "State", R"("Unclaimed")");
        set(ad, "Activity", R"("Idle")");
        set(ad, "Start", machines.start);
        set(ad, "Requirements", "START");
        set(ad, "Rank", machines.rank);
        set(ad, "TotalCpus", std::to_string(machines.cpus));
        set(ad, "TotalMemory", std::to_string(machines.memory));
        set(ad, "TotalDisk", std::to_string(machines.disk));
        ad.set(m_slotWeight);
        setAll(ad, machines.attributes);
        Resources size{machines.cpus, machines.memory, machines.disk, otherAmounts(machines.resources, m_catalogue)};
        m_catalogue.machines.add({machines.name, machines.slot, std::move(size), std::move(ad), machines.slotNames});
    }

    Ad jobAd(const Batch& batch) {
        Ad ad;
        set(ad, "MyType", R"("Job")");
        setText(ad, "Owner", batch.user);
        setText(ad, "User", userOf(batch, m_settings.schedd.uidDomain));
        if (!batch.group.empty()) {
            setText(ad, "AcctGroup", batch.group);
            setText(ad, "AcctGroupUser", batch.user);
            setText(ad, "AccountingGroup", accountOf(batch));
        }
        set(ad, "QDate", std::to_string(m_catalogue.timestamp(batch.submitAt - batch.waited)));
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

    void addBatch(const Batch& batch) {
        JobTemplate job{.ad = jobAd(batch),
                        .claimant = {},
                        .firstRequest = RequestId(m_catalogue.requests.size()),
                        .requestCount = std::max<std::size_t>(1, batch.disks.size())};
        job.claimant = claimantOf(batch, job.ad);
        Request request{BatchId(m_catalogue.jobs.size()), m_catalogue.claimants[job.claimant].queue, {}};
        for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
            const Name& name = names::requests[resource];
            const std::optional<Value> fixed = fixedValueOf(name, job);
            if (fixed &&
                (fixed->asInteger() || (fixed->type() == Value::Type::Real && std::isfinite(*fixed->number())))) {
                job.numericRequests.set(resource);
                // What it was worked out from, such as DiskUsage, then no longer tells jobs apart.
                if (job.ad.get(name)->literal() == nullptr) {
                    set(job.ad, name.spelling(), fixed->text());
                }
            }
            request.size.*standardResources[resource] = requestedAmount(fixed.value_or(Value()));
        }
        for (const OtherResource& resource : m_catalogue.otherResources) {
            request.size.others.push_back(requestedAmount(fixedValueOf(resource.request, job).value_or(Value())));
        }
        JobWeights weights(job.ad, m_catalogue, m_settings.startd, m_settings.scheddNamed(batch.schedd),
                           startingEnvironment());
        for (std::size_t entry = 0; entry < job.requestCount; ++entry) {
            m_meter.tick();
            if (!batch.disks.empty()) {
                request.size.disk = batch.disks[entry];
                weights.setDisk(request.size.disk);
            }
            request.weight = weights.ofItsSlot();
            request.idleWeight = weights.advertised();
            m_catalogue.requests.add(request);
        }
        m_catalogue.jobs.add(std::move(job));
    }

    ClaimantId claimantOf(const Batch& batch, const Ad& ad) {
        const std::string name = submitterOf(batch, m_settings.schedd.accountingDomain);
        SubmitterId& submitter = m_submitters[name];
        submitter = submitter.valid() ? submitter : m_catalogue.submitters.add(name);
        ScheddId& schedd = m_schedds[lowerCase(batch.schedd)];
        schedd = schedd.valid() ? schedd : m_catalogue.schedds.add(batch.schedd);
        QueueId& queue = m_queues[{submitter, schedd}];
        queue = queue.valid() ? queue : m_catalogue.queues.add({submitter, schedd});
        const Value user = valueOf(Name("User"), ad);
        const Value limitsValue = valueOf(names::concurrencyLimits, ad);
        const std::string limits = limitsValue.asString() != nullptr ? *limitsValue.asString() : "";
        m_catalogue.queues[queue].usesConcurrencyLimits |= !limits.empty();
        m_catalogue.usesConcurrencyLimits |= !limits.empty();
        ClaimantId& claimant = m_claimants[{queue, user.text(), limits}];
        if (!claimant.valid()) {
            claimant =
                m_catalogue.claimants.add({.submitter = submitter,
                                           .queue = queue,
                                           .user = user,
                                           .accountingGroup = batch.group.empty() ? Value() : Value::string(name),
                                           .limitsText = limits,
                                           .limits = parseConcurrencyLimits(limits)});
        }
        return claimant;
    }

    /// Returns the value that a request has for all of the batch's jobs, on every slot and at every moment. If it has
    /// none, the job is marked so.
    std::optional<Value> fixedValueOf(const Name& request, JobTemplate& job) {
        bool varies = false;
        const auto differsByJob = [&](const Name& name) {
            return findLiveJobAttribute(name) != nullptr ||
                   (job.requestCount > 1 && name == names::requestDisk && name != request);
        };
        const WatchedAd own(&job.ad, differsByJob, varies);
        const WatchedAd anySlot(nullptr, [](const Name&) { return true; }, varies);
        classad::Environment environment = startingEnvironment();
        const Value value = classad::evaluateAttribute(request, own, &anySlot, environment);
        varies |= environment.readClock || environment.readRandom || environment.ranAway;
        job.hasFixedSize &= !varies;
        return varies ? std::nullopt : std::optional(value);
    }

    Value valueOf(const Name& name, const Ad& ad) {
        classad::Environment environment = startingEnvironment();
        return classad::evaluateAttribute(name, ad, nullptr, environment);
    }

    classad::Environment startingEnvironment() {
        return {.now = m_catalogue.startTime, .utcOffset = m_catalogue.utcOffset, .random = &m_random};
    }

    /// Equal attributes are made once and shared.
    void set(Ad& ad, const std::string& name, const std::string& text) {
        m_meter.tick();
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
        for (const Name* policy : {&names::claimWorklife, &names::maxJobRetirementTime, &names::machineMaxVacateTime}) {
            m_catalogue.hasOwnStartdPolicies |= ad.get(*policy) != nullptr;
        }
    }

    const Scenario& m_scenario;
    const Settings& m_settings;
    Meter& m_meter;
    Random m_random;
    Catalogue m_catalogue;
    Ad::Entry m_slotWeight =
        std::make_shared<classad::Attribute>(classad::Attribute{names::slotWeight, m_settings.startd.slotWeight});
    std::unordered_map<std::string, Ad::Entry> m_attributes;
    std::unordered_map<std::string, SubmitterId> m_submitters;
    std::unordered_map<std::string, ScheddId> m_schedds;
    std::map<std::pair<SubmitterId, ScheddId>, QueueId> m_queues;
    std::map<std::tuple<QueueId, std::string, std::string>, ClaimantId> m_claimants;
};

} // namespace

Catalogue catalogueOf(const Scenario& scenario, const Settings& settings, Meter& meter) {
    return CatalogueMaker(scenario, settings, meter).make();
}

bool giveTheSameAds(const Settings& one, const Settings& other) {
    const auto inAds = [](const ScheddSettings& schedd) {
        return std::tie(schedd.uidDomain, schedd.accountingDomain, schedd.useSlotWeight, schedd.idleJobWeight);
    };
    const auto isAlike = [&](const auto& named) {
        return inAds(one.scheddNamed(named.first)) == inAds(other.scheddNamed(named.first));
    };
    return inAds(one.schedd) == inAds(other.schedd) && one.startd.slotWeight == other.startd.slotWeight &&
           std::ranges::all_of(one.namedSchedds, isAlike) && std::ranges::all_of(other.namedSchedds, isAlike);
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
