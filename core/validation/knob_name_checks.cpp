// Lines that HTCondor accepts and never reads: misspelt and obsolete knobs, and those of unlisted groups.

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/expander.h"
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
        noteOtherGroups();
        for (const Definition* line : linesInEffect(m_subject)) {
            if (!trimmed(line->value).empty() && m_found.size() + m_unlisted.size() < before + mostWarnings) {
                check(*line, !m_usedAsMacro.contains(lowerCase(line->name)));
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
        const std::string group = lowerCase(use.variablePart);
        const bool isForThisOnly = name.size() < line.name.size() && !startsWithIgnoringCase(line.name, "NEGOTIATOR.");
        const bool isRead = isPerGroup ? m_listed.contains(group) || (!isForThisOnly && m_listedByAny.contains(group))
                                       : use.knob != nullptr;
        if (isRead || !isUnused) {
            return;
        }
        if (const std::size_t dot = name.find('.');
            dot != std::string_view::npos && !startsWithIgnoringCase(name, "GROUP_")) {
            checkPrefixed(line, name.substr(dot + 1));
            return;
        }
        if (checkObsolete(line, name)) {
            return;
        }
        if (const auto meant = meantKnob(name, use)) {
            reportMisspelt(line, *meant);
        } else if (isPerGroup) {
            m_unlisted[lowerCase(use.variablePart)].push_back(&line);
        }
    }

    /// `name` follows another daemon's prefix.
    void checkPrefixed(const Definition& line, std::string_view name) {
        if (config::knobUsedBy(name).knob || checkObsolete(line, name)) {
            return;
        }
        if (const auto meant = likelyMeaning(name, m_poolKnobs)) {
            reportMisspelt(line, line.name.substr(0, line.name.size() - name.size()) + std::string(*meant));
        }
    }

    void reportMisspelt(const Definition& line, const std::string& meant) {
        m_found.push_back(warning("misspelt-knob", m_subject.parsed.locate(line),
                                  "HTCondor never reads " + line.name + ". Is " + meant + " meant?"));
        m_found.back().remedy = renaming(m_subject, {{&line, meant}}, "Rename it to " + meant);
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

    /// HTCondor reads these only where the new knob is undefined, which it never is, since it has a default.
    bool checkObsolete(const Definition& line, std::string_view name) {
        static const std::map<std::string, std::string> successors{
            {"hfs_max_allocation_rounds", "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS"},
            {"hfs_round_robin_rate", "GROUP_QUOTA_ROUND_ROBIN_RATE"}};
        const auto found = successors.find(lowerCase(name));
        if (found == successors.end()) {
            return false;
        }
        const std::string successor = line.name.substr(0, line.name.size() - name.size()) + found->second;
        m_found.push_back(warning("obsolete-knob", m_subject.parsed.locate(line),
                                  line.name + " has no effect. " + found->second + " has taken its place."));
        if (!m_subject.knob(found->second)) {
            m_found.back().remedy = renaming(m_subject, {{&line, successor}}, "Rename it to " + successor);
        }
        return true;
    }

    /// Notes the groups of the negotiators that share this config, but have another GROUP_NAMES.
    void noteOtherGroups() {
        const config::MacroTable& macros = m_subject.parsed.macros;
        for (const auto& [name, line] : macros.definitions()) {
            const bool isOverridden = name == "group_names" && macros.definitions().contains("negotiator.group_names");
            if (name.substr(name.find('.') + 1) == "group_names" && !isOverridden) {
                const std::string groups = config::Expander(macros).expand(line.value).value.value_or("");
                for (const std::string_view group : splitAtAny(groups)) {
                    m_listedByAny.insert(lowerCase(group));
                }
            }
        }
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
        diagnosis.remedy = meant ? renaming(m_subject, renamed, "Apply it to " + *meant)
                                 : Remedy{"Add " + group + " to GROUP_NAMES", [group](Config config) {
                                              return withGroupsAndAncestors(std::move(config), {group});
                                          }};
        m_found.push_back(std::move(diagnosis));
    }

    const Subject& m_subject;
    Diagnoses& m_found;
    std::vector<std::string_view> m_stems;
    std::vector<std::string_view> m_poolKnobs;
    std::map<std::string, std::string> m_listed; ///< By lower case, as are the three below.
    std::set<std::string> m_usedAsMacro;
    std::set<std::string> m_listedByAny;
    std::map<std::string, std::vector<const Definition*>> m_unlisted;
};

} // namespace

void checkKnobNames(const Subject& subject, Diagnoses& found) {
    NameChecker(subject, found).checkAll();
}

} // namespace quotalab::validation
