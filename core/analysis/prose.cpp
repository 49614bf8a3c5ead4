#include "core/analysis/prose.h"

#include "core/base/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace quotalab::prose {
namespace {

/// As many sites' groups do. "Group group_chem" would stutter.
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

std::string figure(double number) {
    if (std::abs(number) < 1e-6) {
        return "0";
    }
    if (std::abs(number) < 100) {
        return roundedText(number);
    }
    return QLocale(QLocale::English)
        .toString(std::round(number * 10) / 10, 'f', QLocale::FloatingPointShortest)
        .toStdString();
}

std::string signedFigure(double number) {
    const std::string text = figure(number);
    return number > 0 && text != "0" ? "+" + text : text;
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

Unit::Unit(const Settings& settings) : m_one("slot"), m_many("slots") {
    if (settings.negotiator.useSlotWeights) {
        const bool cores = equalIgnoringCase(trimmed(settings.startd.slotWeight.text()), "Cpus");
        m_one = cores ? "core" : "unit of slot weight";
        m_many = cores ? "cores" : "units of slot weight";
    }
}

std::string Unit::operator()(double amount) const {
    const std::string text = figure(amount);
    return text + " " + (text == "1" ? m_one : m_many);
}

} // namespace quotalab::prose
