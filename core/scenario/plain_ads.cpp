#include "core/scenario/plain_ads.h"

#include "core/classad/evaluate.h"
#include "core/classad/node.h"
#include "core/match/names.h"
#include "core/match/reach.h"
#include "core/scenario/limits.h"
#include "core/scenario/sample_ads.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace quotalab {
namespace {

using classad::Ad;
using classad::Expression;
using classad::Name;
using classad::Node;
using classad::Operator;
using classad::Value;

bool holdsFor(const std::optional<Expression>& constraint, const Ad& ad) {
    return !constraint || sampleValue(*constraint, ad, nullptr).isTrue();
}

bool accepts(const Ad& my, const Ad& target) {
    return sampleValue(*my.get(names::requirements), my, &target).isTrue();
}

/// Returns a value that stands in this relation to `other`.
std::optional<Value> valueThatIs(Operator relation, const Value& other) {
    if (other.isUndefined() && relation == Operator::Isnt) {
        return Value::boolean(true);
    }
    const std::optional<double> number = other.number();
    if (number ? !(std::abs(*number) <= static_cast<double>(limits::amount)) : other.asString() == nullptr) {
        return {};
    }
    switch (relation) {
    case Operator::Equal:
    case Operator::Is:
    case Operator::LessOrEqual:
    case Operator::GreaterOrEqual:
        return other;
    case Operator::NotEqual:
        if (other.type() == Value::Type::Boolean) {
            return Value::boolean(!other.isTrue());
        }
        return number ? Value::real(*number + 1) : Value::string("not " + *other.asString());
    case Operator::Greater:
        return number ? std::optional(Value::integer(std::llround(std::floor(*number)) + 1)) : std::nullopt;
    case Operator::Less:
        return number ? std::optional(Value::integer(std::llround(std::ceil(*number)) - 1)) : std::nullopt;
    default:
        return {};
    }
}

Operator mirrored(Operator relation) {
    switch (relation) {
    case Operator::Less:
        return Operator::Greater;
    case Operator::LessOrEqual:
        return Operator::GreaterOrEqual;
    case Operator::Greater:
        return Operator::Less;
    case Operator::GreaterOrEqual:
        return Operator::LessOrEqual;
    default:
        return relation;
    }
}

/// Works towards making a condition true, by giving values to the attributes of one ad that it compares.
class ConditionFitter {
public:
    /// `give` may refuse. What it accepts must show in `fitted` when it returns.
    using Give = std::function<void(const Name&, const Value&)>;
    ConditionFitter(const Ad& fitted, Give give) : m_fitted(fitted), m_give(std::move(give)) {}

    /// The condition stands in `my`. Either that or `target` is the fitted ad.
    void fit(const Expression& condition, const Ad& my, const Ad* target) {
        m_my = &my;
        m_target = target;
        m_stepsLeft = mostSteps;
        fitPart(condition, condition.root());
    }

private:
    static constexpr int mostSteps = 300;

    Value valueOf(const Expression& whole, const Node& node) const {
        return sampleValue(whole.part(node), *m_my, m_target);
    }

    /// Returns the ad in which a plain reference is looked up. A bare name that neither has would go to the fitted one.
    const Ad* adOf(const Node& node) const {
        if (node.kind == Node::Kind::Attribute && node.keyword == classad::Keyword::None) {
            return m_my->get(node.name()) != nullptr                              ? m_my
                   : m_target != nullptr && m_target->get(node.name()) != nullptr ? m_target
                                                                                  : &m_fitted;
        }
        if (node.kind != Node::Kind::Select || node.children[0].kind != Node::Kind::Attribute) {
            return nullptr;
        }
        const classad::Keyword scope = node.children[0].keyword;
        return scope == classad::Keyword::My ? m_my : scope == classad::Keyword::Target ? m_target : nullptr;
    }

    void give(const Node& reference, const std::optional<Value>& value) {
        if (value && adOf(reference) == &m_fitted) {
            m_give(reference.name(), *value);
        }
    }

    void fitPart(const Expression& whole, const Node& node) {
        if (--m_stepsLeft < 0 || valueOf(whole, node).isTrue()) {
            return;
        }
        if (node.kind == Node::Kind::Parentheses) {
            fitPart(whole, node.children[0]);
        } else if (node.kind == Node::Kind::Unary && node.unary == Operator::Not) {
            give(node.children[0], Value::boolean(false));
        } else if (node.kind == Node::Kind::Chain) {
            fitChain(whole, node);
        } else if (const Expression* own = adOf(node) == m_my ? m_my->get(node.name()) : nullptr;
                   own != nullptr && own->literal() == nullptr) {
            const Expression definition = *own;
            fitPart(definition, definition.root());
        } else {
            give(node, Value::boolean(true));
        }
    }

    void fitChain(const Expression& whole, const Node& chain) {
        const Operator joiner = chain.children.back().joiner;
        const auto isMet = [&] { return m_stepsLeft < 0 || valueOf(whole, chain).isTrue(); };
        if (joiner == Operator::And || joiner == Operator::Or) {
            for (auto part = chain.children.begin(); part != chain.children.end() && !isMet(); ++part) {
                fitPart(whole, *part);
            }
        } else if (chain.children.size() == 2) {
            give(chain.children[0], valueThatIs(joiner, valueOf(whole, chain.children[1])));
            if (!isMet()) {
                give(chain.children[1], valueThatIs(mirrored(joiner), valueOf(whole, chain.children[0])));
            }
        }
    }

    const Ad& m_fitted;
    Give m_give;
    const Ad* m_my = nullptr;
    const Ad* m_target = nullptr;
    int m_stepsLeft = 0;
};

/// Sizes only grow, so that what fitted before still does.
void giveToMachines(MachineClass& machines, const Ad& slot, const Name& name, const Value& value) {
    const auto isAmong = [&](std::initializer_list<const char*> spellings) {
        return std::ranges::any_of(spellings, [&](const char* spelling) { return name == Name(spelling); });
    };
    const std::int64_t amount = std::llround(std::ceil(value.number().value_or(0)));
    if (isAmong({"Cpus", "TotalCpus", "TotalSlotCpus"})) {
        machines.cpus = std::max(machines.cpus, std::min(amount, limits::cpus));
    } else if (isAmong({"Memory", "TotalMemory", "TotalSlotMemory"})) {
        machines.memory = std::max(machines.memory, std::min(amount, limits::amount));
    } else if (isAmong({"Disk", "TotalDisk", "TotalSlotDisk"})) {
        machines.disk = std::max(machines.disk, std::min(amount, limits::amount));
    } else if (isAmong({"GPUs"}) && amount > 0) {
        machines.resources["GPUs"] = std::max(machines.resources["GPUs"], std::min(amount, limits::cpus));
    } else if (slot.get(name) == nullptr) {
        machines.attributes[name.spelling()] = value.text();
    }
    const bool wantsCarving = isAmong({"PartitionableSlot"})
                                  ? value.isTrue()
                                  : isAmong({"SlotType"}) && equalIgnoringCase(value.text(), R"("Partitionable")");
    machines.slot = wantsCarving || machines.cpus > 1 ? SlotKind::Partitionable : machines.slot;
}

void giveUsualAttributes(Batch& batch, const std::vector<MachineClass>& pool, const Settings& settings) {
    static const AttributeTexts usual{{"ClusterId", "1"},
                                      {"DiskUsage", "1"},
                                      {"ExecutableSize", "1"},
                                      {"ImageSize", "1"},
                                      {"JobPrio", "0"},
                                      {"JobStatus", "1"},
                                      {"JobUniverse", "5"},
                                      {"MaxHosts", "1"},
                                      {"MinHosts", "1"},
                                      {"NumCkpts", "0"},
                                      {"NumJobStarts", "0"},
                                      {"NumRestarts", "0"},
                                      {"ProcId", "0"},
                                      {"RemoteWallClockTime", "0.0"},
                                      {"TransferInputSizeMB", "0"}};
    Reach reach;
    reach.require(Side::Slot, names::requirements);
    reach.require(Side::Slot, names::rank);
    std::unordered_set<std::string> seen;
    for (const MachineClass& machines : pool) {
        const auto define = [&](const std::string& name, const std::string& text) {
            if (seen.insert(std::string(name).append("=").append(text)).second) {
                reach.define(Side::Slot, {Name(name), classad::parse(text).expression.value_or(Expression())});
            }
        };
        define("Requirements", "START");
        define("Start", machines.start);
        define("Rank", machines.rank);
        for (const auto& [name, text] : machines.attributes) {
            define(name, text);
        }
    }
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        const NegotiatorSettings& negotiator = settings.negotiatorAt(index);
        reach.require(Side::Job, negotiator.jobConstraint.value_or(Expression()));
        for (const auto& knob : {negotiator.preemptionRequirements, negotiator.preemptionRank, negotiator.preJobRank,
                                 negotiator.postJobRank}) {
            reach.require(Side::Slot, knob.value_or(Expression()));
        }
    }
    for (const auto& [name, text] : usual) {
        if (reach.contains(Side::Job, Name(name))) {
            batch.attributes.try_emplace(name, text);
        }
    }
}

/// Leaves room for a job on every core.
void shrinkToFit(Batch& batch, const std::vector<MachineClass>& pool) {
    constexpr std::int64_t memoryQuantum = 128;
    for (const MachineClass& machines : pool) {
        const std::int64_t room = machines.slot == SlotKind::Static
                                      ? machines.memory
                                      : machines.memory / machines.cpus / memoryQuantum * memoryQuantum;
        if (machines.memory > 0) {
            batch.memory = std::min(batch.memory, room > 0 ? room : std::min(machines.memory, memoryQuantum));
        }
    }
}

} // namespace

bool passesConstraints(const MachineClass& machines, const NegotiatorSettings& negotiator) {
    const Ad slot = sampleSlot(machines);
    return holdsFor(negotiator.slotConstraint, slot) && holdsFor(negotiator.poolSizeConstraint, slot);
}

bool couldMatch(const Batch& batch, const MachineClass& machines, const Settings& settings) {
    const Ad slot = sampleSlot(machines);
    const Ad job = sampleJob(batch, settings.schedd.uidDomain);
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        const NegotiatorSettings& negotiator = settings.negotiatorAt(index);
        const bool seesSubmitter =
            !negotiator.submitterConstraint ||
            holdsFor(negotiator.submitterConstraint, sampleSubmitter(batch, settings.schedd.accountingDomain));
        if (seesSubmitter && holdsFor(negotiator.slotConstraint, slot) && holdsFor(negotiator.jobConstraint, job)) {
            return accepts(job, slot) && accepts(slot, job);
        }
    }
    return false;
}

void fitMachines(MachineClass& machines, const NegotiatorSettings& negotiator, const std::vector<Batch>& jobs) {
    Ad slot = sampleSlot(machines);
    ConditionFitter fitter(slot, [&](const Name& name, const Value& value) {
        giveToMachines(machines, slot, name, value);
        slot = sampleSlot(machines);
    });
    for (const auto& constraint : {negotiator.slotConstraint, negotiator.poolSizeConstraint}) {
        if (constraint) {
            fitter.fit(*constraint, slot, nullptr);
        }
    }
    for (const Batch& batch : jobs) {
        const MachineClass before = machines;
        const Ad job = sampleJob(batch, "");
        fitter.fit(*job.get(names::requirements), job, &slot);
        if (machines != before && passesConstraints(before, negotiator) && !passesConstraints(machines, negotiator)) {
            machines = before;
            slot = sampleSlot(machines);
        }
    }
}

void fitBatch(Batch& batch, const std::vector<MachineClass>& pool, const Settings& settings) {
    constexpr std::size_t mostClassesTried = 200;
    shrinkToFit(batch, pool);
    giveUsualAttributes(batch, pool, settings);
    if (std::ranges::any_of(pool,
                            [&](const MachineClass& machines) { return couldMatch(batch, machines, settings); })) {
        return;
    }
    for (std::size_t index = 0; index < std::min(pool.size(), mostClassesTried); ++index) {
        Batch trial = batch;
        const Ad slot = sampleSlot(pool[index]);
        Ad job = sampleJob(trial, settings.schedd.uidDomain);
        ConditionFitter fitter(job, [&](const Name& name, const Value& value) {
            const std::int64_t amount = value.asInteger().value_or(0);
            if (name == names::requestCpus || name == names::requestMemory) {
                (name == names::requestCpus ? trial.cpus : trial.memory) =
                    std::clamp<std::int64_t>(amount, 1, limits::cpus);
            } else if (job.get(name) == nullptr || name == names::requestDisk) {
                trial.attributes[name == names::requestDisk ? "RequestDisk" : name.spelling()] = value.text();
            }
            job = sampleJob(trial, settings.schedd.uidDomain);
        });
        fitter.fit(settings.negotiator.jobConstraint.value_or(Expression()), job, nullptr);
        fitter.fit(*slot.get(names::requirements), slot, &job);
        if (couldMatch(trial, pool[index], settings)) {
            batch = std::move(trial);
            return;
        }
    }
}

} // namespace quotalab
