#include "ui/promises/sentence.h"

#include "ui/common/wording.h"
#include "ui/forms/notation.h"

#include <QObject>

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab::sentence {
namespace {

Promise firstOf(Verb verb) {
    switch (verb) {
    case Verb::Gets:
        return {.kind = PromiseKind::Share, .amount = 0.1};
    case Verb::HoldsAtMost:
        return {.kind = PromiseKind::AtMostShare, .amount = 0.5};
    case Verb::StartsWithin:
        return {.kind = PromiseKind::StartWithin, .amount = 600};
    case Verb::GetsLeftovers:
        return {.kind = PromiseKind::LeftoversOnly};
    case Verb::IsInUse:
        return {.kind = PromiseKind::Utilization, .amount = 0.9};
    case Verb::LosesAtMost:
        return {.kind = PromiseKind::LostWork, .amount = 0.02};
    case Verb::Meets:
        break;
    }
    return {.kind = PromiseKind::Holds, .condition = "true"};
}

bool isOfAnAmount(const Promise& promise) {
    return promise.isFloor() || promise.isCap();
}

} // namespace

QStringList verbLabels() {
    return {QObject::tr("gets at least"),      QObject::tr("holds at most"), QObject::tr("starts jobs within"),
            QObject::tr("gets only leftover"), QObject::tr("uses at least"), QObject::tr("loses at most"),
            QObject::tr("meets a condition")};
}

Verb verbOf(const Promise& promise) {
    switch (promise.kind) {
    case PromiseKind::Share:
    case PromiseKind::Cores:
        return Verb::Gets;
    case PromiseKind::AtMostShare:
    case PromiseKind::AtMostCores:
        return Verb::HoldsAtMost;
    case PromiseKind::StartWithin:
        return Verb::StartsWithin;
    case PromiseKind::LeftoversOnly:
        return Verb::GetsLeftovers;
    case PromiseKind::Utilization:
        return Verb::IsInUse;
    case PromiseKind::LostWork:
        return Verb::LosesAtMost;
    case PromiseKind::Holds:
        break;
    }
    return Verb::Meets;
}

Promise withVerb(const Promise& promise, Verb verb, const std::string& group) {
    if (verb == verbOf(promise)) {
        return promise;
    }
    Promise next = firstOf(verb);
    next.unknown = promise.unknown;
    if (next.isOfGroup()) {
        next.group = promise.isOfGroup() ? promise.group : group;
    }
    if (next.takesResource()) {
        next.resource = promise.resource;
    }
    if (isOfAnAmount(next) && isOfAnAmount(promise)) {
        next.amount = promise.amount;
        next = withUnit(std::move(next), unitOf(promise));
    }
    return next;
}

Unit unitOf(const Promise& promise) {
    return {promise.isFraction(), promise.resource};
}

std::vector<Unit> unitsFor(const Promise& promise, const Scenario& scenario) {
    if (!promise.takesResource()) {
        return {};
    }
    std::set<std::string> resources{"", promise.resource};
    for (const MachineClass& machines : scenario.machines) {
        for (const auto& [name, amount] : machines.resources) {
            resources.insert(name);
        }
    }
    std::vector<Unit> units;
    for (const std::string& resource : resources) {
        for (const bool isFraction : {true, false}) {
            if (isOfAnAmount(promise) || isFraction == promise.isFraction()) {
                units.push_back({isFraction, resource});
            }
        }
    }
    return units;
}

QString labelOf(const Unit& unit) {
    if (unit.resource.empty()) {
        return unit.isFraction ? QObject::tr("% of the pool") : QObject::tr("cores");
    }
    return unit.isFraction ? QObject::tr("% of the %1").arg(toQString(unit.resource)) : toQString(unit.resource);
}

Promise withUnit(Promise promise, const Unit& unit) {
    promise.resource = unit.resource;
    if (promise.isFloor()) {
        promise.kind = unit.isFraction ? PromiseKind::Share : PromiseKind::Cores;
    } else if (promise.isCap()) {
        promise.kind = unit.isFraction ? PromiseKind::AtMostShare : PromiseKind::AtMostCores;
    }
    return promise;
}

bool hasAmount(const Promise& promise) {
    return promise.kind != PromiseKind::LeftoversOnly && promise.kind != PromiseKind::Holds;
}

QString amountText(const Promise& promise) {
    if (promise.kind == PromiseKind::StartWithin) {
        return notation::duration().text(promise.amount);
    }
    return notation::number().text(promise.isFraction() ? std::round(promise.amount * 1e10) / 1e8 : promise.amount);
}

QString readAmount(Promise& promise, const QString& text) {
    const auto [amount, fault] = (promise.kind == PromiseKind::StartWithin ? notation::duration()
                                  : promise.isFraction()                   ? notation::percent()
                                                                           : notation::number())
                                     .read(text);
    if (fault.isEmpty() && promise.isFraction() && amount > 1) {
        return isOfAnAmount(promise) ? QObject::tr("A share is at most 100 %. For a fixed amount, change the unit.")
                                     : QObject::tr("It is at most 100 %.");
    }
    if (fault.isEmpty()) {
        // Otherwise 7.1 % would be saved as 0.07099999999999999.
        promise.amount = promise.isFraction() ? std::round(amount * 1e10) / 1e10 : amount;
    }
    return fault;
}

QString endingOf(const Promise& promise) {
    return promise.isFloor()                          ? QObject::tr("within")
           : promise.kind == PromiseKind::Utilization ? QObject::tr("while jobs wait")
           : promise.kind == PromiseKind::LostWork    ? QObject::tr("% of its work to evictions")
                                                      : QString();
}

} // namespace quotalab::sentence
