// Knobs behind a prefix that selects no daemon that reads them, or one that is not simulated.

#include "core/base/text.h"
#include "core/validation/subject.h"

#include <algorithm>
#include <set>

namespace quotalab::validation {
namespace {

class PrefixChecker {
public:
    PrefixChecker(const Subject& subject, Diagnoses& found) : m_subject(subject), m_found(found) {}

    void check(const config::Definition& line) {
        const std::string_view name = line.name;
        const std::size_t first = name.find('.');
        if (first == std::string_view::npos || startsWithIgnoringCase(name, "GROUP_")) {
            return;
        }
        const std::size_t second = name.find('.', first + 1);
        // Many names end in _LIMIT and hold dots without being a knob behind a prefix.
        const auto knobAfter = [&](std::size_t dot) {
            const config::Knob* knob = config::knobUsedBy(name.substr(dot + 1)).knob;
            return knob && !knob->stem().empty() ? knob : nullptr;
        };
        if (const config::Knob* knob = knobAfter(first)) {
            checkOne(line, std::string(name.substr(0, first)), *knob);
        } else if (const config::Knob* last = second == std::string_view::npos ? nullptr : knobAfter(second);
                   last &&
                   (isSubsystem(name.substr(0, first)) || isSubsystem(name.substr(first + 1, second - first - 1)))) {
            reportTwo(line, first, second);
        }
    }

private:
    static bool isSubsystem(std::string_view prefix) {
        static const std::set<std::string> subsystems{"collector", "defrag", "master",  "negotiator", "schedd",
                                                      "shadow",    "startd", "starter", "submit",     "tool"};
        return subsystems.contains(lowerCase(prefix));
    }

    void add(const config::Definition& line, std::string message, std::optional<Remedy> remedy = {}) {
        m_found.push_back(warning("unread-prefix", m_subject.parsed.locate(line), std::move(message)));
        m_found.back().remedy = std::move(remedy);
    }

    void reportTwo(const config::Definition& line, std::size_t first, std::size_t second) {
        const std::string meant = isSubsystem(line.name.substr(0, first))
                                      ? line.name.substr(first + 1)
                                      : line.name.substr(0, first) + line.name.substr(second);
        // Renaming a line of another file leaves the old name set to nothing.
        if (!trimmed(line.value).empty() || !m_subject.parsed.macros.definitions().contains(lowerCase(meant))) {
            add(line,
                "HTCondor no longer reads names with two prefixes, such as " + line.name +
                    ". For the daemon with the local name " + meant.substr(0, meant.find('.')) + ", write " + meant +
                    ".",
                renaming(m_subject, {{&line, meant}}, "Rename it to " + meant));
        }
    }

    void checkOne(const config::Definition& line, const std::string& prefix, const config::Knob& knob) {
        const bool isSet = !trimmed(line.value).empty();
        if (knob.isOfDefrag()) {
            if (isSet && !equalIgnoringCase(prefix, "DEFRAG")) {
                add(line,
                    "The condor_defrag that is simulated does not read " + line.name +
                        ". It reads that knob with no prefix, or with \"DEFRAG.\".",
                    renaming(m_subject, {{&line, std::string(knob.name)}}, "Rename it to " + std::string(knob.name)));
            }
        } else if (isSubsystem(prefix)) {
            if (isSet && knob.isPerGroup() && !equalIgnoringCase(prefix, "NEGOTIATOR")) {
                add(line, "The negotiator does not read " + line.name + ", which is for the " + lowerCase(prefix) +
                              " alone.");
            }
        } else if (knob.machine == config::Machine::CentralManager) {
            checkNegotiator(line, prefix);
        } else if (knob.machine == config::Machine::Submit && isSet && m_subject.pool &&
                   !m_subject.pool->schedds.contains(lowerCase(prefix)) && !isNegotiator(prefix) &&
                   m_reported.insert("schedd " + lowerCase(prefix)).second) {
            add(line, line.name + " is for a schedd with the local name " + prefix + ", and no job comes from one.");
        }
    }

    bool isNegotiator(const std::string& prefix) const {
        const auto isIt = [&](const std::string& name) { return equalIgnoringCase(name, prefix); };
        return isIt(m_subject.config.localName) || std::ranges::any_of(m_subject.config.negotiators, isIt);
    }

    void checkNegotiator(const config::Definition& line, const std::string& prefix) {
        const Config& config = m_subject.config;
        // Whoever gives one local name, and no list, has chosen to leave the others out.
        const bool hasChosen = !config.localName.empty() && config.negotiators.empty();
        if (hasChosen || isNegotiator(prefix) || !m_reported.insert(lowerCase(prefix)).second) {
            return;
        }
        add(line,
            "Settings that start with \"" + prefix +
                ".\" are for a negotiator with that local name, and are left out. To simulate it, add that name to "
                "the negotiators.",
            Remedy{"Add " + prefix + " to the negotiators", [prefix](Config edited) {
                       edited.negotiators.push_back(prefix);
                       return edited;
                   }});
    }

    const Subject& m_subject;
    Diagnoses& m_found;
    std::set<std::string> m_reported;
};

} // namespace

void checkPrefixes(const Subject& subject, Diagnoses& found) {
    constexpr std::size_t mostWarnings = 200;
    const std::size_t before = found.size();
    PrefixChecker checker(subject, found);
    for (const config::Definition* line : linesInEffect(subject)) {
        if (found.size() < before + mostWarnings) {
            checker.check(*line);
        }
    }
}

} // namespace quotalab::validation
