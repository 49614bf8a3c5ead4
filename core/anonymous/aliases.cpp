#include "core/anonymous/aliases.h"

#include "core/base/text.h"
#include "core/classad/expression.h"
#include "core/scenario/history.h"
#include "core/scenario/submitter_names.h"

#include <algorithm>

namespace quotalab {
namespace {

/// This domain is nobody's, and stands for UID_DOMAIN where a config has none.
constexpr std::string_view reservedDomain = "example.org";

bool isWordLetter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80;
}

std::string afterFirstAt(const std::string& name) {
    return name.substr(name.find('@') + 1);
}

} // namespace

std::optional<std::string> plainStringIn(const std::string& text) {
    const auto expression = text.starts_with('"') ? classad::parse(text).expression : std::nullopt;
    const std::string* value =
        expression && expression->literal() != nullptr ? expression->literal()->asString() : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

Aliases::Aliases(const Scenario& scenario, const Settings& settings, Style style)
    : m_usualDomain(settings.schedd.accountingDomain) {
    const History none;
    const History& history = scenario.history ? *scenario.history : none;
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        for (const GroupSettings& group : settings.negotiatorAt(index).groups) {
            m_groupSpellings.insert(group.name);
        }
        note(Kind::Domain, settings.negotiatorAt(index).accountantLocalDomain);
    }
    for (const std::vector<Batch>* jobs : {&scenario.jobs, &history.jobs}) {
        for (const Batch& batch : *jobs) {
            m_groupSpellings.insert(batch.group);
        }
    }
    m_groupSpellings.erase("");
    for (const std::string& group : m_groupSpellings) {
        m_groups.insert(lowerCase(group));
    }
    note(Kind::Domain, settings.schedd.uidDomain);
    note(Kind::Domain, m_usualDomain);
    for (const auto& [name, schedd] : settings.namedSchedds) {
        note(Kind::Domain, schedd.uidDomain);
        note(Kind::Domain, schedd.accountingDomain);
    }
    noteSite(scenario.machines, scenario.jobs, scenario.submitters);
    noteSite(history.machines, history.jobs, history.submitters);

    // Where a name is of two kinds, the later one counts in a text.
    number(Kind::Schedd, "schedd", Style::Plain);
    number(Kind::Machine, "machine", Style::Plain);
    number(Kind::Domain, "domain", Style::Plain);
    number(Kind::User, "user", style);
    for (const std::string& submitter : m_submitters) {
        const std::string account = submitter.substr(0, submitter.find('@'));
        m_words[lowerCase(account)] = ofSubmitter(account);
    }
    for (const std::string& group : m_groups) {
        m_words[group] = "";
    }
}

void Aliases::note(Kind kind, const std::string& name) {
    if (!name.empty() && name != reservedDomain && (kind != Kind::Schedd || name != Batch().schedd)) {
        m_names.at(static_cast<std::size_t>(kind)).try_emplace(name);
    }
}

Aliases::SubmitterParts Aliases::partsOf(const std::string& name) const {
    const std::size_t at = name.find('@');
    const std::string account = name.substr(0, at);
    SubmitterParts parts{"", account, at == std::string::npos ? "" : name.substr(at + 1)};
    for (std::size_t dot = account.find('.'); dot != std::string::npos; dot = account.find('.', dot + 1)) {
        if (m_groups.contains(lowerCase(account.substr(0, dot)))) {
            parts.group = account.substr(0, dot + 1);
            parts.user = account.substr(dot + 1);
        }
    }
    return parts;
}

void Aliases::noteSubmitter(const std::string& name) {
    const SubmitterParts parts = partsOf(name);
    note(Kind::User, parts.user);
    note(Kind::Domain, parts.domain);
    m_submitters.insert(parts.group + parts.user + "@" + (parts.domain.empty() ? m_usualDomain : parts.domain));
}

void Aliases::noteAttributes(const AttributeTexts& attributes) {
    for (const auto& [name, text] : attributes) {
        const std::optional<std::string> value = plainStringIn(text);
        const std::string lower = lowerCase(name);
        if (!value) {
            continue;
        }
        if (lower == "user" || lower == "owner" || lower == "acctgroupuser" || lower == "accountinggroup") {
            noteSubmitter(*value);
        } else if (lower == "filesystemdomain" || lower == "uiddomain") {
            note(Kind::Domain, *value);
        }
    }
}

void Aliases::noteSite(const std::vector<MachineClass>& machines, const std::vector<Batch>& jobs,
                       const std::vector<SubmitterStart>& submitters) {
    for (const MachineClass& each : machines) {
        noteAttributes(each.attributes);
        for (const std::string& slot : each.slotNames) {
            m_slots.insert(slot);
            note(Kind::Machine, afterFirstAt(slot));
        }
    }
    for (const Batch& batch : jobs) {
        note(Kind::User, batch.user);
        noteSubmitter(submitterOf(batch));
        note(Kind::Schedd, batch.schedd);
        noteAttributes(batch.attributes);
    }
    for (const SubmitterStart& submitter : submitters) {
        noteSubmitter(submitter.name);
    }
}

std::string Aliases::letterFor(const std::string& user) const {
    const auto groupsBefore = [&](const std::string& name) {
        return std::distance(m_groupSpellings.begin(), m_groupSpellings.lower_bound(name));
    };
    for (const char letter : std::string_view("0ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")) {
        for (const char* rest : {"-", "z-"}) {
            if (std::string prefix = letter + std::string(rest); groupsBefore(prefix) >= groupsBefore(user)) {
                return prefix;
            }
        }
    }
    return "zz-";
}

void Aliases::number(Kind kind, const std::string& stem, Style style) {
    std::map<std::string, std::string>& names = m_names.at(static_cast<std::size_t>(kind));
    std::vector<std::string> order;
    std::ranges::transform(names, std::back_inserter(order), [](const auto& entry) { return entry.first; });
    // In a submitter's name, an "@" follows the user.
    std::ranges::sort(order, {}, [&](const std::string& name) { return kind == Kind::User ? name + "@" : name; });
    const std::size_t digits = std::to_string(order.size()).size();
    for (std::size_t index = 0; index < order.size(); ++index) {
        std::string count = std::to_string(index + 1);
        count.insert(0, digits - count.size(), '0');
        std::string alias = style == Style::Lettered ? letterFor(order[index]) : "";
        alias.append(stem).append(count).append(kind == Kind::Domain ? ".example" : "");
        m_words[lowerCase(order[index])] = names[order[index]] = alias;
    }
}

std::string Aliases::of(Kind kind, const std::string& name) const {
    const auto found = all(kind).find(name);
    return found == all(kind).end() ? name : found->second;
}

std::string Aliases::ofSubmitter(const std::string& name) const {
    const SubmitterParts parts = partsOf(name);
    return parts.group + of(Kind::User, parts.user) +
           (parts.domain.empty() ? "" : "@" + of(Kind::Domain, parts.domain));
}

std::string Aliases::ofSlot(const std::string& name) const {
    // A startd that has a name of its own, as a personal one does, has that in place of "slot1".
    const std::string start = name.substr(0, name.find('@') + 1);
    return (start.starts_with("slot") ? start : within(start)) + of(Kind::Machine, afterFirstAt(name));
}

std::string Aliases::within(std::string_view text) const {
    constexpr std::size_t longestName = 300;
    const std::string lower = lowerCase(text);
    const auto isEdge = [&](std::size_t at) {
        return at == 0 || at == text.size() || !isWordLetter(text[at - 1]) || !isWordLetter(text[at]);
    };
    std::string replaced;
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = isEdge(start) ? std::min(text.size(), start + longestName) : start;
        auto word = m_words.end();
        for (; end > start; --end) {
            word = isEdge(end) ? m_words.find(std::string_view(lower).substr(start, end - start)) : m_words.end();
            if (word != m_words.end()) {
                break;
            }
        }
        end = std::max(end, start + 1);
        replaced += word == m_words.end() || word->second.empty() ? text.substr(start, end - start) : word->second;
        start = end;
    }
    return replaced;
}

} // namespace quotalab
