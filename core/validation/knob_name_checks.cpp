// Lines that HTCondor accepts and never reads: misspelt knobs, unlisted groups and prefixes that select nothing.

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/group_edit.h"
#include "core/config/group_names.h"
#include "core/validation/subject.h"

#include <algorithm>
#include <map>
#include <set>

namespace quotalab::validation {
namespace {

using config::Definition;
using config::Knob;

/// The same for names that differ only in case, in underscores or in the order of their words.
std::string sortedLetters(std::string_view name) {
    std::string letters = lowerCase(name);
    std::erase(letters, '_');
    std::ranges::sort(letters);
    return letters;
}

std::optional<std::string_view> likelyMeaning(std::string_view typed, const std::vector<std::string_view>& known) {
    const std::string letters = sortedLetters(typed);
    const auto shuffled = std::ranges::find_if(known, [&](std::string_view name) {
        return name.size() <= typed.size() + 4 && name.size() >= letters.size() && sortedLetters(name) == letters;
    });
    return shuffled != known.end() ? *shuffled : nearestSpelling(typed, known, 2);
}

class NameChecker {
public:
    NameChecker(const Subject& subject, Diagnoses& found) : m_subject(subject), m_found(found) {
        for (const Knob& knob : config::knobs()) {
            if (knob.isPerGroup()) {
                m_stems.push_back(knob.stem());
            } else if (knob.stem() == knob.name) {
                m_poolKnobs.push_back(knob.name);
            }
        }
        // A name that the negotiator drops has a warning of its own.
        for (std::string& name : config::listedGroupNames(subject.config)) {
            std::erase(name, '"');
            m_listed.emplace(lowerCase(name), name);
        }
        for (const config::Entry& entry : subject.parsed.entries) {
            noteMacrosIn(entry.statement.name);
            noteMacrosIn(entry.statement.value, entry.statement.kind != config::Statement::Kind::Assignment);
        }
    }

    void checkAll() {
        constexpr std::size_t mostWarnings = 200;
        const std::size_t before = m_found.size();
        const config::ParsedConfig& parsed = m_subject.parsed;
        for (std::size_t index = 0; index < parsed.entries.size(); ++index) {
            const std::string lowerName = lowerCase(parsed.entries[index].assigned);
            const auto winner = parsed.macros.definitions().find(lowerName);
            if (winner != parsed.macros.definitions().end() && winner->second.entry == index &&
                !trimmed(winner->second.value).empty() && m_found.size() + m_unlisted.size() < before + mostWarnings) {
                check(winner->second, !m_usedAsMacro.contains(lowerName));
            }
        }
        for (const auto& [group, lines] : m_unlisted) {
            reportUnlisted(lines);
        }
    }

private:
    void noteMacrosIn(std::string_view text, bool isCondition = false) {
        if (isCondition || text.find('$') != std::string_view::npos) {
            for (const std::string_view word : splitAtAny(text, "$():, \t\r\n!")) {
                m_usedAsMacro.insert(lowerCase(word));
            }
        }
    }

    void check(const Definition& line, bool isUnused) {
        const std::string_view name = m_subject.parsed.macros.withoutPrefix(line.name);
        const config::KnobUse use = config::knobUsedBy(name);
        const bool isPerGroup = use.knob && use.knob->isPerGroup();
        if ((isPerGroup ? m_listed.contains(lowerCase(use.variablePart)) : use.knob != nullptr) ||
            checkPrefix(line, name) || !isUnused) {
            return;
        }
        if (const auto meant = meantKnob(name, use)) {
            Diagnosis diagnosis = warning("misspelt-knob", m_subject.parsed.locate(line),
                                          "HTCondor never reads " + line.name + ". Is " + *meant + " meant?");
            diagnosis.remedy = renaming({{&line, *meant}}, "Rename it to " + *meant);
            m_found.push_back(std::move(diagnosis));
        } else if (isPerGroup) {
            m_unlisted[lowerCase(use.variablePart)].push_back(&line);
        }
    }

    /// Before a listed group's name, even a stem that shares only its ends with one of ours was meant for it.
    std::optional<std::string_view> meantStem(std::string_view typed) const {
        const std::vector<std::string_view> words = splitAtAny(typed, "_");
        const auto sharesItsEnds = std::ranges::find_if(m_stems, [&](std::string_view stem) {
            const std::vector<std::string_view> ours = splitAtAny(stem, "_");
            return typed.ends_with('_') && words.size() > 1 && equalIgnoringCase(words.front(), ours.front()) &&
                   equalIgnoringCase(words.back(), ours.back());
        });
        const auto likely = likelyMeaning(typed, m_stems);
        return likely || sharesItsEnds == m_stems.end() ? likely : *sharesItsEnds;
    }

    std::optional<std::string> meantKnob(std::string_view name, const config::KnobUse& use) const {
        constexpr std::size_t shortestStem = 8;
        constexpr std::size_t longestStem = 24;
        for (std::size_t cut = shortestStem; cut < std::min(name.size(), longestStem); ++cut) {
            const auto group = m_listed.find(lowerCase(name.substr(cut)));
            const auto stem = group == m_listed.end() ? std::nullopt : meantStem(name.substr(0, cut));
            // With the stem right, it is the group's name that is not.
            if (stem && !(use.knob && use.knob->stem() == *stem)) {
                return std::string(*stem) + group->second;
            }
        }
        return std::optional<std::string>(likelyMeaning(name, m_poolKnobs));
    }

    /// True if the name is one of our knobs behind a prefix that this negotiator does not answer to.
    bool checkPrefix(const Definition& line, std::string_view name) {
        static const std::set<std::string> otherDaemons{"collector", "master",  "schedd", "shadow",
                                                        "startd",    "starter", "submit", "tool"};
        const std::size_t dot = name.find('.');
        if (dot == std::string_view::npos || startsWithIgnoringCase(name, "GROUP_")) {
            return false;
        }
        const std::string prefix(name.substr(0, dot));
        const Knob* knob = config::knobUsedBy(name.substr(dot + 1)).knob;
        if (!knob || knob->machine != config::Machine::CentralManager || knob->stem().empty()) {
            return true;
        }
        Diagnosis diagnosis = warning("unread-prefix", m_subject.parsed.locate(line), "");
        if (name.size() < line.name.size()) {
            diagnosis.problem.message = "HTCondor 25.7 no longer reads names with two prefixes, such as " + line.name +
                                        ". For the negotiator with the local name " + prefix + ", write " +
                                        std::string(name) + ".";
            diagnosis.remedy = renaming({{&line, std::string(name)}}, "Rename it to " + std::string(name));
        } else if (otherDaemons.contains(lowerCase(prefix))) {
            if (!knob->isPerGroup()) {
                return true;
            }
            diagnosis.problem.message =
                "The negotiator does not read " + line.name + ", which is for the " + lowerCase(prefix) + " alone.";
        } else if (m_subject.config.localName.empty() && m_otherNames.insert(lowerCase(prefix)).second) {
            diagnosis.problem.message = "Settings that start with \"" + prefix +
                                        ".\" are for a negotiator with that local name, and are left out. To simulate "
                                        "that one, give its local name.";
            diagnosis.remedy = Remedy{"Simulate the negotiator " + prefix, [prefix](Config config) {
                                          config.localName = prefix;
                                          return config;
                                      }};
        } else {
            return true;
        }
        m_found.push_back(std::move(diagnosis));
        return true;
    }

    std::optional<std::string> meantGroup(std::string_view group) const {
        std::vector<std::string_view> names;
        for (const auto& [lower, name] : m_listed) {
            if (equalIgnoringCase(leafName(name), group) || equalIgnoringCase(name, "group_" + std::string(group))) {
                return name;
            }
            names.emplace_back(name);
        }
        return std::optional<std::string>(nearestSpelling(group, names, 2));
    }

    void reportUnlisted(const std::vector<const Definition*>& lines) {
        const auto useOf = [&](const Definition* line) {
            return config::knobUsedBy(m_subject.parsed.macros.withoutPrefix(line->name));
        };
        const std::string group(useOf(lines.front()).variablePart);
        std::optional<std::string> meant = meantGroup(group);
        std::vector<std::string> names;
        std::vector<std::pair<const Definition*, std::string>> renamed;
        for (const Definition* line : lines) {
            names.push_back(line->name);
            renamed.emplace_back(line, std::string(useOf(line).knob->stem()) + meant.value_or(""));
        }
        // A group that has the knob already was not meant.
        if (std::ranges::any_of(renamed, [&](const auto& change) { return m_subject.knob(change.second); })) {
            meant.reset();
        }
        Diagnosis diagnosis = warning("unlisted-group", m_subject.parsed.locate(*lines.front()),
                                      "The group " + group + " is not in GROUP_NAMES, so " + listed(names) +
                                          (names.size() == 1 ? " has" : " have") + " no effect." +
                                          (meant ? " Is " + *meant + " meant?" : ""));
        diagnosis.remedy = meant ? renaming(renamed, "Apply it to " + *meant)
                                 : Remedy{"Add " + group + " to GROUP_NAMES", [group](Config config) {
                                              return withGroupsAndAncestors(std::move(config), {group});
                                          }};
        m_found.push_back(std::move(diagnosis));
    }

    /// In place where the line can be edited. Otherwise the old name is emptied and the new one added.
    Remedy renaming(const std::vector<std::pair<const Definition*, std::string>>& changes, std::string label) const {
        std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> inPlace;
        std::vector<KnobValue> overrides;
        for (const auto& [line, name] : changes) {
            const config::Entry& entry = m_subject.parsed.entries[line->entry];
            if (m_subject.parsed.isEditable(entry) && !entry.statement.isContinuedEarly) {
                inPlace[m_subject.config.text.find(entry.statement.name, entry.statement.lines.begin)] = {
                    entry.statement.name.size(), name};
            } else {
                overrides.insert(overrides.end(), {{line->name, ""}, {name, line->value}});
            }
        }
        return {std::move(label), [inPlace, overrides](Config config) {
                    for (const auto& [at, change] : inPlace) {
                        config.text.replace(at, change.first, change.second);
                    }
                    return withKnobs(std::move(config), overrides);
                }};
    }

    const Subject& m_subject;
    Diagnoses& m_found;
    std::vector<std::string_view> m_stems;
    std::vector<std::string_view> m_poolKnobs;
    std::map<std::string, std::string> m_listed; ///< By lower case, as are the three below.
    std::set<std::string> m_usedAsMacro;
    std::set<std::string> m_otherNames;
    std::map<std::string, std::vector<const Definition*>> m_unlisted;
};

} // namespace

void checkKnobNames(const Subject& subject, Diagnoses& found) {
    NameChecker(subject, found).checkAll();
}

} // namespace quotalab::validation
