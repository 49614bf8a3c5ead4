#include "core/import/unmodelled.h"

#include "core/config/expander.h"
#include "core/import/ad_records.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

/// In the order of Unmodelled::Feature.
constexpr std::array consequences{
    "Flocking is not simulated. Only this pool's slots and the imported jobs take part.",
    "The parallel universe is not simulated. Each of its jobs takes one slot.",
};

bool isOff(std::string_view value) {
    value = trimmed(value);
    return value.empty() || value == "0" || value == "0.0" || equalIgnoringCase(value, "false") ||
           equalIgnoringCase(value, "undefined") || value == "\"\"";
}

/// A list grows over several lines, and the last of them may have nothing to do with this word.
Location lineThatAdds(std::string_view word, const config::Definition& list, const config::ParsedConfig& parsed) {
    const auto adding = std::ranges::find_if(parsed.entries, [&](const config::Entry& entry) {
        return equalIgnoringCase(entry.assigned, list.name) &&
               std::ranges::count(splitAtAny(entry.statement.value), word) > 0;
    });
    return adding != parsed.entries.end() ? parsed.locate(*adding) : parsed.locate(list);
}

} // namespace

void Unmodelled::see(AdKind kind, const AdView& ad, const std::string& file, int line) {
    constexpr std::int64_t parallelUniverse = 11;
    const auto note = [&](Feature feature, const std::string& attribute) {
        if (const std::string value = ad.expression(attribute).value_or(""); !isOff(value)) {
            m_signs.try_emplace(feature,
                                Sign{"The ad that starts here has " + attribute + " = " + value, {file, line}});
        }
    };
    if (kind == AdKind::Job && isDemand(ad)) {
        note(Feature::Flocking, "FlockTo");
        note(Feature::Flocking, "RemotePool");
        if (ad.whole("JobUniverse") == parallelUniverse) {
            note(Feature::ParallelJobs, "JobUniverse");
        }
    } else if (kind == AdKind::Submitter) {
        note(Feature::Flocking, "FlockedJobs");
    } else if (kind == AdKind::Other && ad.is("MyType", "Scheduler")) {
        note(Feature::Flocking, "TotalFlockedJobs");
    }
}

void Unmodelled::see(const Config& config) {
    const config::ParsedConfig parsed = config::parseConfig(config, config::Machine::Submit);
    for (const char* knob : {"FLOCK_TO", "FLOCK_FROM"}) {
        const config::Definition* list = parsed.macros.find(knob);
        const std::string hosts =
            list != nullptr ? config::Expander(parsed.macros).expand(list->value).value.value_or("") : "";
        if (const std::vector<std::string_view> words = splitAtAny(hosts); !words.empty() && !isOff(hosts)) {
            m_signs[Feature::Flocking] = {list->name + " names " + std::string(words.front()),
                                          lineThatAdds(words.front(), *list, parsed)};
            return;
        }
    }
}

Problems Unmodelled::warnings() const {
    Problems problems;
    for (const auto& [feature, sign] : m_signs) {
        problems.push_back({Severity::Warning, "not-modelled", sign.where,
                            sign.words + ". " + consequences[static_cast<std::size_t>(feature)]});
    }
    return problems;
}

Problems warnOfVersion(const HTCondorVersion& version) {
    const bool isOlder = version < oldestKnownVersion;
    if (!isOlder && version <= newestKnownVersion) {
        return {};
    }
    return {{Severity::Warning,
             isOlder ? "older-htcondor" : "newer-htcondor",
             {.file = "", .key = "htcondor_version"},
             "HTCondor " + version.text() + " is " + (isOlder ? "older" : "newer") +
                 " than the releases whose rules are known, " + oldestKnownVersion.text() + " to " +
                 newestKnownVersion.text() + ". Its rules and defaults may differ from the simulation's."}};
}

} // namespace quotalab
