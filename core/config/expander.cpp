#include "core/config/expander.h"

#include "core/base/text.h"
#include "core/config/limits.h"
#include "core/config/macro_functions.h"
#include "core/config/statement.h"

#include <algorithm>
#include <utility>

namespace quotalab::config {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

struct MacroReference {
    Span span;
    std::string_view function; ///< Empty for $(NAME).
    std::string_view body;
};

/// Where the ")" of $(NAME) or $(NAME:default) is. HTCondor allows few characters in a default, and leaves a macro
/// with any other as plain text.
std::size_t variableEnd(std::string_view text, std::size_t at) {
    constexpr std::size_t mostBytes = 4096; // Keeps the search linear among macros that never close.
    text = text.substr(0, at + mostBytes);
    bool inDefault = false;
    for (; at < text.size() && text[at] != ')'; ++at) {
        const char letter = text[at];
        inDefault = inDefault || letter == ':';
        if (inDefault && letter == '(') {
            at = text.find(')', at);
            if (at == notFound) {
                return notFound;
            }
        } else if (!isNameCharacter(letter) && (!inDefault || std::string_view("$ ,\\:").find(letter) == notFound)) {
            return notFound;
        }
    }
    return at < text.size() ? at : notFound;
}

std::optional<MacroReference> nextReference(std::string_view text, std::size_t from) {
    text = text.substr(0, text.rfind(')') + 1);
    for (std::size_t at = text.find('$', from); at != notFound; at = text.find('$', at + 1)) {
        std::size_t open = at + 1;
        if (text[open] == '$') { // $$() is filled in at match time.
            ++at;
            continue;
        }
        while (isNameCharacter(text[open])) {
            ++open;
        }
        const std::string_view function = text.substr(at + 1, open - at - 1);
        if (text[open] != '(' || !(function.empty() || isMacroFunction(function))) {
            continue;
        }
        const std::size_t close = function.empty() ? variableEnd(text, open + 1) : text.find(')', open);
        if (close != notFound) {
            return MacroReference{{at, close + 1}, function, text.substr(open + 1, close - open - 1)};
        }
    }
    return {};
}

/// The text with each macro replaced by what `replacement` gives for it. Nothing if it gave nothing for any.
template <typename Replacement>
std::optional<std::string> substituted(std::string_view text, Replacement replacement) {
    const std::string_view head = text.substr(0, text.rfind(')') + 1);
    std::string result;
    std::size_t copied = 0;
    for (auto found = nextReference(head, 0); found && result.size() <= maxValueBytes;
         found = nextReference(head, found->span.end)) {
        if (const std::optional<std::string> value = replacement(*found)) {
            result.append(text.substr(copied, found->span.begin - copied)).append(*value);
            copied = found->span.end;
        }
    }
    if (copied == 0) {
        return {};
    }
    result.append(text.substr(copied));
    return result;
}

std::string_view variableName(std::string_view body) {
    return body.substr(0, body.find(':'));
}

std::string_view variableDefault(std::string_view body) {
    return body.substr(std::min(variableName(body).size() + 1, body.size()));
}

bool isDollar(const MacroReference& reference) {
    return reference.function.empty() && equalIgnoringCase(reference.body, "DOLLAR");
}

} // namespace

Outcome<std::string> Expander::expand(std::string_view text) {
    if (text.find('$') == notFound) {
        return {std::string(text)};
    }
    m_failed = false;
    std::string result = expandFully(text);
    if (m_failed) {
        return {{}, std::exchange(m_problems, {})};
    }
    // Last of all, so that the "$" starts no macro.
    auto withDollars = substituted(result, [](const MacroReference& reference) {
        return isDollar(reference) ? std::optional<std::string>("$") : std::nullopt;
    });
    return {withDollars ? std::move(*withDollars) : std::move(result), std::exchange(m_problems, {})};
}

std::string Expander::expandFully(std::string_view text) {
    std::string result(text);
    if (++m_depth > maxMacroDepth) {
        report(Severity::Error, "limit", "Macros are nested more than " + std::to_string(maxMacroDepth) + " deep.");
    }
    // One pass may complete the name of an outer macro, as in $(QUOTA_$(SITE)).
    for (int pass = 0; !m_failed; ++pass) {
        auto next = expandOnce(result);
        if (!next || !afford(next->size(), next->size())) {
            break;
        }
        if (pass == maxMacroDepth) {
            report(Severity::Error, "macro-loop", "Its macros keep producing further macros.");
        }
        result = std::move(*next);
    }
    --m_depth;
    return result;
}

std::optional<std::string> Expander::expandOnce(std::string_view text) {
    return substituted(text, [&](const MacroReference& reference) -> std::optional<std::string> {
        if (m_failed || isDollar(reference)) {
            return {};
        }
        return reference.function.empty() ? expandVariable(reference.body) : call(reference.function, reference.body);
    });
}

std::string Expander::expandVariable(std::string_view body) {
    const std::string_view name = variableName(body);
    if (name.size() < body.size() && m_table.lookUp(name).text.empty()) {
        return std::string(variableDefault(body));
    }
    return expandName(name).value_or("");
}

std::optional<std::string> Expander::expandName(std::string_view name) {
    constexpr std::size_t costOfLookUp = 32;
    const RawValue raw = m_table.lookUp(name);
    if (!afford(costOfLookUp + raw.text.size(), 0) || (!raw.definition && raw.text.empty())) {
        return {};
    }
    if (!raw.definition) {
        m_askedForDaemon = m_askedForDaemon || raw.namesDaemon;
        if (raw.isStandIn) {
            report(Severity::Warning, "machine-dependent",
                   "$(" + std::string(name) + ") depends on the machine, and is taken to be " + excerpt(raw.text) +
                       ". Set it in the config to simulate your own value.");
        }
        return expandFully(raw.text);
    }
    if (raw.text.find('$') == notFound) {
        return std::string(raw.text);
    }
    Remembered& remembered = m_remembered[raw.definition];
    if (remembered.revision != m_table.revision()) {
        remembered = {m_table.revision(), {}};
        std::string text = expandFully(raw.text);
        remembered = m_failed ? Remembered{} : Remembered{m_table.revision(), text};
        return text;
    }
    if (!remembered.text) {
        report(Severity::Error, "macro-loop",
               raw.definition->name + " is defined in terms of itself, so HTCondor never finishes expanding it. Give "
                                      "one of the macros in the loop a plain value.");
    }
    return remembered.text && afford(remembered.text->size(), 0) ? remembered.text : std::nullopt;
}

std::string Expander::call(std::string_view function, std::string_view body) {
    constexpr std::size_t costOfCall = 256;
    if (!afford(costOfCall, 0)) {
        return {};
    }
    Outcome<std::string> result =
        callMacroFunction(function, body, [this](std::string_view name) { return expandName(name); });
    for (Problem& problem : result.problems) {
        report(problem.severity, std::move(problem.code), std::move(problem.message));
    }
    return result.value.value_or("");
}

Problems Expander::assign(MacroTable& table, std::string_view name, std::string_view value, std::size_t entry) {
    m_failed = false;
    const auto isSelf = [&](const MacroReference& reference) {
        const std::string_view target = variableName(reference.body);
        return reference.function.empty() &&
               (equalIgnoringCase(target, name) || equalIgnoringCase(target, table.withoutPrefix(name)));
    };
    const auto earlierValue = [&](const MacroReference& reference) -> std::optional<std::string> {
        if (!isSelf(reference)) {
            return {};
        }
        const std::string_view earlier = table.lookUp(variableName(reference.body)).text;
        return std::string(earlier.empty() ? variableDefault(reference.body) : earlier);
    };

    // A list that grows by a name a line is extended in place, which keeps reading it linear.
    const auto first = nextReference(value, 0);
    const Definition* extended = first && first->span.begin == 0 && isSelf(*first) ? table.find(first->body) : nullptr;
    const bool inPlace = extended && equalIgnoringCase(extended->name, name);
    const std::string_view rest = inPlace ? value.substr(first->span.end) : value;
    const std::string added = substituted(rest, earlierValue).value_or(std::string(rest));

    // Text that replaces as much again takes time but no memory, so it counts for less.
    const Definition* replaced = inPlace || !first ? nullptr : table.find(name);
    const std::size_t reused =
        replaced && equalIgnoringCase(replaced->name, name) ? std::min(replaced->value.size(), added.size()) : 0;
    if (afford(added.size() - reused + reused / 64, added.size() + (inPlace ? extended->value.size() : 0))) {
        Definition& definition = table.define(name);
        definition.value.erase(inPlace ? definition.value.size() : 0).append(added);
        definition.entry = entry;
    }
    return std::exchange(m_problems, {});
}

bool Expander::afford(std::size_t bytes, std::size_t valueBytes) {
    m_spentBytes += bytes;
    if (valueBytes > maxValueBytes) {
        report(Severity::Error, "limit",
               "The value grows past the limit of " + std::to_string(maxValueBytes >> 20) + " MiB.");
    } else if (isExhausted()) {
        report(Severity::Error, "limit",
               "The config's macros expand to more than the limit of " + std::to_string(maxExpansionBytes >> 20) +
                   " MiB in all.");
    }
    return !m_failed;
}

bool Expander::isExhausted() const {
    return m_spentBytes > maxExpansionBytes;
}

void Expander::report(Severity severity, std::string code, std::string message) {
    constexpr std::size_t mostWarnings = 10;
    Problem problem{severity, std::move(code), {}, std::move(message)};
    const bool isNews = m_problems.size() < mostWarnings && std::ranges::find(m_problems, problem) == m_problems.end();
    if (!m_failed && (severity == Severity::Error || isNews)) {
        m_failed = severity == Severity::Error;
        m_problems.push_back(std::move(problem));
    }
}

} // namespace quotalab::config
