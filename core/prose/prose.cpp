#include "core/prose/prose.h"

#include "core/base/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace quotalab::prose {
namespace {

constexpr double roundsToZero = 1e-6;

/// Many sites start their groups' names with "group_". Those need no "group" before them.
bool callsItselfAGroup(std::string_view name) {
    return startsWithIgnoringCase(name, "group_");
}

} // namespace

std::string name(std::string_view group) {
    return group == rootGroupName ? "Ungrouped users" : std::string(group);
}

std::string group(std::string_view name) {
    return name == rootGroupName ? "ungrouped users" : (callsItselfAGroup(name) ? "" : "group ") + std::string(name);
}

std::string groups(std::vector<std::string> names) {
    if (names.size() == 1) {
        return group(names.front());
    }
    const bool ungrouped = std::erase(names, rootGroupName) > 0;
    if (ungrouped) {
        return "ungrouped users and " + groups(std::move(names));
    }
    return (std::ranges::any_of(names, callsItselfAGroup) ? "" : "groups ") + listed(names);
}

std::string capitalised(std::string sentence) {
    return callsItselfAGroup(sentence) ? sentence : sentence.replace(0, 1, upperCase(sentence.substr(0, 1)));
}

std::string rounded(double number, int decimals) {
    const double scale = std::pow(10.0, decimals);
    // Adding zero turns a negative zero into a plain one.
    return QLocale(QLocale::English)
        .toString(std::round(number * scale) / scale + 0.0, 'f', QLocale::FloatingPointShortest)
        .toStdString();
}

std::string figure(double number) {
    if (std::abs(number) < roundsToZero) {
        return "0";
    }
    return std::abs(number) < 100 ? roundedText(number) : rounded(number, 1);
}

std::string signedFigure(double number) {
    return (number >= roundsToZero ? "+" : "") + figure(number);
}

std::string percent(double fraction) {
    return figure(fraction < 0.1 ? fraction * 100 : std::round(fraction * 1000) / 10) + " %";
}

std::string duration(double seconds) {
    if (seconds < 120) {
        return counted(std::llround(seconds), "second", "seconds");
    }
    return seconds < 7200 ? figure(std::round(seconds / 60)) + " minutes"
                          : figure(std::round(seconds / 360) / 10) + " hours";
}

std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t mostNamed = 5;
    const std::size_t shown = names.size() > mostNamed + 1 ? mostNamed : names.size();
    std::string text;
    for (std::size_t index = 0; index < shown; ++index) {
        text += (index == 0 ? "" : index + 1 == names.size() ? " and " : ", ") + names[index];
    }
    return shown < names.size() ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

Unit::Unit(const Settings& settings) : m_kind(coresOrSlots(settings).kind()) {
    if (m_kind == Kind::Core && !equalIgnoringCase(trimmed(settings.startd.slotWeight.text()), "Cpus")) {
        m_kind = Kind::SlotWeight;
    }
}

Unit Unit::coresOrSlots(const Settings& settings) {
    return Unit(settings.negotiator.useSlotWeights ? Kind::Core : Kind::Slot);
}

std::string Unit::singular() const {
    return m_kind == Kind::Slot ? "slot" : m_kind == Kind::Core ? "core" : "unit of slot weight";
}

std::string Unit::plural() const {
    return m_kind == Kind::SlotWeight ? "units of slot weight" : singular() + "s";
}

std::string Unit::operator()(double amount) const {
    return figure(amount) + " " + nameFor(std::round(amount * 100) / 100);
}

} // namespace quotalab::prose
