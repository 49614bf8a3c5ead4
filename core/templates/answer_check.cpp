#include "core/templates/answer_check.h"

#include "core/config/group_edit.h"
#include "core/prose/prose.h"
#include "core/quota/group_tree.h"
#include "core/quota/quotas.h"

namespace quotalab {

void AnswerCheck::refuse(std::string message) {
    m_problems.push_back({Severity::Error, "bad-answer", {}, std::move(message)});
}

void AnswerCheck::count(const std::string& what, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most) {
        refuse(what + " must be from " + prose::figure(static_cast<double>(least)) + " to " +
               prose::figure(static_cast<double>(most)) + ".");
    }
}

void AnswerCheck::wait(Seconds within) {
    constexpr Seconds shortest = 120;
    constexpr Seconds longest = 86'400;
    if (within < shortest || within > longest) {
        refuse("The wait must be from " + prose::duration(shortest) + " to " + prose::duration(longest) +
               ". The negotiator runs once a minute.");
    }
}

void AnswerCheck::names(const std::vector<std::string>& given, const std::vector<std::string>& taken) {
    constexpr std::int64_t mostGroups = 40;
    count("The number of groups", std::ssize(given), 1, mostGroups);
    Settings settings;
    for (const auto* list : {&taken, &given}) {
        for (const std::string& name : *list) {
            if (const auto objection = objectionToName(settings, rootGroupName, name)) {
                refuse('"' + name + "\" cannot be used. " + *objection);
            }
            settings.negotiator.groups.emplace_back().name = name;
        }
    }
}

void AnswerCheck::shares(const NamedShares& given, const std::vector<std::string>& taken, double total,
                         const std::string& unit) {
    const std::string tooLittle = " is less than one " + unit + ".";
    std::vector<std::string> groups;
    double sum = 0;
    for (const auto& [name, share] : given) {
        groups.push_back(name);
        sum += share;
        if (share * total < 1) {
            refuse(prose::percent(share).append(" for ").append(name).append(tooLittle));
        }
    }
    names(groups, taken);
    if (sum > 1 + negligible) {
        refuse("The shares add up to " + prose::percent(sum) + ", which is more than the pool.");
    }
}

} // namespace quotalab
