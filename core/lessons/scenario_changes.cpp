#include "core/lessons/scenario_changes.h"

#include "core/base/diff.h"
#include "core/base/text.h"
#include "core/lessons/scenario_parts.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <list>

namespace quotalab {
namespace {

std::vector<ChangedLine> changedLines(const std::string& before, const std::string& after) {
    const std::string diff = unifiedDiff(before, after);
    std::vector<ChangedLine> lines;
    for (const std::string_view line : splitAtAny(diff, "\r\n")) {
        const std::string_view text = trimmed(line.substr(1));
        if ((line[0] == '+' || line[0] == '-') && !text.empty() && text[0] != '#') {
            lines.push_back({std::string(text), line[0] == '+'});
        }
    }
    return lines;
}

/// Returns "count from 100 to 200" for example, for each field that differs.
std::string fieldChanges(const ScenarioPart& before, const ScenarioPart& after) {
    std::string text;
    const auto add = [&](const std::string& change) { text += (text.empty() ? "" : "; ") + change; };
    for (const auto& [name, value] : after.fields) {
        if (const auto old = before.fields.find(name); old == before.fields.end()) {
            add(std::string(name).append(" = ").append(value));
        } else if (old->second != value) {
            add(std::string(name).append(" from ").append(old->second).append(" to ").append(value));
        }
    }
    for (const auto& [name, value] : before.fields) {
        if (!after.fields.contains(name)) {
            add("no " + name);
        }
    }
    return text;
}

/// Several classes or batches that change alike share a sentence.
struct SharedChange {
    std::string kind;
    std::string change;
    std::vector<std::string> names{};
};

std::vector<std::string> otherChanges(const Scenario& before, const Scenario& after) {
    std::list<ScenarioPart> gone;
    std::ranges::move(partsOf(before), std::back_inserter(gone));
    std::vector<std::string> added;
    std::vector<SharedChange> edits;
    for (const ScenarioPart& part : partsOf(after)) {
        const auto old = std::ranges::find_if(
            gone, [&](const ScenarioPart& other) { return other.kind == part.kind && other.name == part.name; });
        if (old == gone.end()) {
            added.push_back(part.sentence);
            continue;
        }
        if (std::string change = fieldChanges(*old, part); !change.empty()) {
            if (edits.empty() || edits.back().kind != part.kind || edits.back().change != change) {
                edits.push_back({part.kind, std::move(change)});
            }
            edits.back().names.push_back(part.name);
        }
        gone.erase(old);
    }
    std::vector<std::string> sentences;
    sentences.reserve(gone.size() + edits.size() + added.size());
    for (const ScenarioPart& part : gone) {
        sentences.push_back("No longer: " + (part.fields.empty() ? part.sentence : part.kind + " " + part.name + "."));
    }
    for (const auto& [kind, change, names] : edits) {
        const std::string subject = names.front().empty() ? kind : kind + " " + prose::listed(names);
        sentences.push_back(prose::capitalised(subject).append(": ").append(change).append("."));
    }
    sentences.insert(sentences.end(), added.begin(), added.end());
    return sentences;
}

} // namespace

ScenarioChanges changesBetween(const Scenario& before, const Scenario& after) {
    return {changedLines(before.config.text, after.config.text), otherChanges(before, after)};
}

} // namespace quotalab
