#include "core/config/group_names.h"

#include "core/base/comma_separated.h"
#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/expander.h"
#include "core/config/parsed_config.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace quotalab::config {
namespace {

constexpr std::string_view namesKnob = "GROUP_NAMES";

/// The words of one assignment to GROUP_NAMES, or to a macro in it, by their places in the edited text.
using Words = std::vector<Span>;

std::string_view textOf(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

Words wordsOf(std::string_view text, const Statement& statement) {
    Span value{statement.operatorAt + 1, statement.contentEnd};
    if (statement.isBlock) {
        value = {text.find('\n', value.begin), text.rfind('\n', value.end - 1)};
    }
    Words words;
    for (const std::string_view line : splitAtAny(textOf(text, value), "\n")) {
        if (trimmed(line).starts_with('#') && line.data() != text.data() + value.begin) {
            continue;
        }
        for (const std::string_view word : splitAtAny(line, ", \t\r\\")) {
            const auto begin = static_cast<std::size_t>(word.data() - text.data());
            words.push_back({begin, begin + word.size()});
        }
    }
    return words;
}

/// In the order of the text.
std::vector<Words> listsIn(const Config& config) {
    const ParsedConfig parsed = parseConfig(config);
    std::set<std::string> macros{lowerCase(namesKnob)};
    std::map<std::size_t, Words> lists;
    for (std::size_t known = 0; known < macros.size();) {
        known = macros.size();
        for (const Entry& entry : parsed.entries) {
            if (!parsed.isEditable(entry) || entry.statement.isContinuedEarly ||
                !macros.contains(lowerCase(parsed.macros.withoutPrefix(entry.assigned)))) {
                continue;
            }
            for (const Span word : lists[entry.statement.lines.begin] = wordsOf(config.text, entry.statement)) {
                if (const std::string_view text = textOf(config.text, word);
                    text.starts_with("$(") && text.ends_with(')')) {
                    macros.insert(lowerCase(text.substr(2, text.size() - 3)));
                }
            }
        }
    }
    std::vector<Words> ordered;
    ordered.reserve(lists.size());
    for (auto& [place, words] : lists) {
        ordered.push_back(std::move(words));
    }
    return ordered;
}

bool hasComment(std::string_view text, Span between) {
    return textOf(text, between).find('#') != std::string_view::npos;
}

/// Removes the last of `words` with the gap before it, or else with the gap up to `next`.
Span removal(std::string_view text, const Words& words, std::optional<std::size_t> next) {
    const Span word = words.back();
    if (words.size() > 1 && !hasComment(text, {words[words.size() - 2].end, word.begin})) {
        return {words[words.size() - 2].end, word.end};
    }
    return {word.begin, next && !hasComment(text, {word.end, *next}) ? *next : word.end};
}

/// The gap that the list already has between its names.
std::string separatorIn(std::string_view text, const Words& words) {
    if (words.size() < 2) {
        return ", ";
    }
    const Span gap{words[words.size() - 2].end, words.back().begin};
    return hasComment(text, gap) ? ", " : std::string(textOf(text, gap));
}

void insertName(std::string& text, const std::vector<Words>& lists, const std::string& name,
                const std::vector<std::string>& followers) {
    const Words* bestList = nullptr;
    std::size_t place = 0;
    std::size_t bestKinship = 0;
    for (const Words& words : lists) {
        for (const Span word : words) {
            const std::string other = lowerCase(textOf(text, word)) + ".";
            const auto shared = std::ranges::mismatch(other, lowerCase(name)).in1;
            if (const auto kinship = static_cast<std::size_t>(std::count(other.begin(), shared, '.'));
                kinship >= bestKinship) {
                std::tie(bestList, place, bestKinship) = std::tuple(&words, word.end, kinship);
            }
        }
    }
    if (bestList != nullptr) {
        const std::string separator = separatorIn(text, *bestList);
        std::string added = separator + name;
        for (const std::string& follower : followers) {
            added += separator + follower;
        }
        text.insert(place, added);
    }
}

/// Keeps the edit if it lists just the wanted names, and otherwise writes them out in the unedited config.
Config confirmed(Config edited, Config original, const std::vector<std::string>& wanted) {
    const std::vector<std::string> listed = listedGroupNames(edited);
    if (std::multiset(listed.begin(), listed.end()) == std::multiset(wanted.begin(), wanted.end())) {
        return edited;
    }
    return withKnob(std::move(original), namesKnob, commaSeparated(wanted));
}

} // namespace

std::vector<std::string> listedGroupNames(const Config& config) {
    const ParsedConfig parsed = parseConfig(config);
    const std::string list = Expander(parsed.macros).expand(parsed.macros.lookUp(namesKnob).text).value.value_or("");
    const std::vector<std::string_view> names = splitAtAny(list);
    return {names.begin(), names.end()};
}

Config withNamesListed(Config config, const std::vector<std::string>& names) {
    if (names.empty()) {
        return config;
    }
    std::vector<std::string> wanted = listedGroupNames(config);
    wanted.insert(wanted.end(), names.begin(), names.end());
    Config edited = config;
    insertName(edited.text, listsIn(config), names.front(), {names.begin() + 1, names.end()});
    return confirmed(std::move(edited), std::move(config), wanted);
}

Config withNamesChanged(Config config, const std::function<std::string(std::string_view name)>& change) {
    std::vector<std::string> wanted;
    for (const std::string& name : listedGroupNames(config)) {
        if (std::string changed = change(name); !changed.empty()) {
            wanted.push_back(std::move(changed));
        }
    }
    Config edited = config;
    std::vector<Words> lists = listsIn(config);
    for (Words& words : lists | std::views::reverse) {
        // From the back, so that the places still to come stay true. `next` is where the following name now starts.
        for (std::optional<std::size_t> next; !words.empty(); words.pop_back()) {
            const Span word = words.back();
            const std::string changed = change(textOf(config.text, word));
            const Span replaced = changed.empty() ? removal(edited.text, words, next) : word;
            edited.text.replace(replaced.begin, replaced.end - replaced.begin, changed);
            if (!changed.empty()) {
                next = word.begin;
            } else if (next) {
                *next -= replaced.end - replaced.begin;
            }
        }
    }
    return confirmed(std::move(edited), std::move(config), wanted);
}

} // namespace quotalab::config
