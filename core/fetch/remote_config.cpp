#include "core/fetch/remote_config.h"

#include "core/base/text.h"
#include "core/config/deployed.h"
#include "core/config/knob_values.h"
#include "core/config/parsed_config.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

using config::Knob;

std::string onOneLine(std::string_view value) {
    std::string line(trimmed(value));
    std::ranges::replace_if(line, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return line;
}

/// A summary starts with "# NAME $CondorVersion", where NAME is the daemon's local name if it has one.
std::string localNameIn(std::string_view summary) {
    const std::vector<std::string_view> words = splitAtAny(summary.substr(0, summary.find('\n')), "# ");
    const bool isNamed = words.size() > 1 && words[1].starts_with("$CondorVersion") && config::isValidName(words[0]) &&
                         !equalIgnoringCase(words[0], "NEGOTIATOR");
    return isNamed ? std::string(words[0]) : "";
}

/// What one daemon says of the knobs that it was asked for, in their order.
struct Reply {
    std::string daemon;
    std::vector<std::string> values;
};

/// The daemons of one kind.
struct Role {
    const char* subsystem;
    const char* plural;
    bool (*reads)(const Knob& knob);
};

constexpr Role executeRole{"STARTD", "execute machines",
                           [](const Knob& knob) { return knob.machine == config::Machine::Execute; }};
constexpr Role submitRole{"SCHEDD", "schedds",
                          [](const Knob& knob) { return knob.machine == config::Machine::Submit; }};
constexpr Role defragRole{"DEFRAG", "condor_defrag daemons", [](const Knob& knob) { return knob.isOfDefrag(); }};

class ConfigAsker {
public:
    ConfigAsker(const PoolDaemons& daemons, const Tools& tools) : m_daemons(daemons), m_tools(tools) {
        m_answer.config.version = daemons.version;
    }

    Outcome<RemoteConfig> ask() && {
        if (Problems failures = askNegotiators(); m_answer.config.text.empty()) {
            return {{}, std::move(failures)};
        }
        m_answer.hasExecuteKnobs = askAll(m_daemons.startds, executeRole);
        askAll(m_daemons.schedds, submitRole);
        askAll(m_daemons.defrags, defragRole);
        const std::string rate = "DEFRAG_DRAINING_MACHINES_PER_HOUR";
        if (m_daemons.defrags.empty() && readSettings(m_answer.config).settings.defrag.isOn()) {
            m_answer.config.text += "\n# The collector knows no condor_defrag.\n";
            set(rate, "0", defragRole);
            m_answer.summary.push_back("The config sets " + rate + ", but no condor_defrag runs, so it is taken as 0.");
        }
        return {std::move(m_answer)};
    }

private:
    Problems askNegotiators() {
        Problems failures;
        std::vector<Config> answers; // Each has its negotiator's name.
        for (const DaemonAd& negotiator : m_daemons.negotiators) {
            const auto [summary, problems] = m_tools.answer({"condor_config_val",
                                                             {"-negotiator", "-summary"},
                                                             "the config of the negotiator " + negotiator.name,
                                                             negotiator.address});
            append(failures, problems);
            if (summary) {
                answers.push_back(
                    {.text = "# Configuration from machine: " + onOneLine(negotiator.name) + "\n" + *summary + "\n",
                     .name = negotiator.name,
                     .localName = localNameIn(*summary),
                     .version = m_daemons.version});
            }
        }
        if (answers.empty()) {
            return failures;
        }
        for (const Problem& failure : failures) {
            m_answer.warnings.push_back(tolerated(failure, "That negotiator is left out."));
        }
        // The one without a local name reads the plain lines, so it comes first.
        std::ranges::stable_partition(answers, [](const Config& answer) { return answer.localName.empty(); });
        m_answer.config = answers.front();
        m_answer.negotiator = std::exchange(m_answer.config.name, "");
        for (const Config& answer : answers.size() > 1 ? answers : std::vector<Config>()) {
            addNegotiator(answer);
        }
        return failures;
    }

    /// Negotiators on other machines have other files, and get lines of their own for what differs.
    void addNegotiator(const Config& own) {
        Config& config = m_answer.config;
        std::string name = own.localName.empty() ? "main" : own.localName;
        while (std::ranges::any_of(config.negotiators, [&](const auto& one) { return equalIgnoringCase(one, name); })) {
            name += "_";
        }
        config.negotiators.push_back(name);
        const config::SetKnobs theirs = config::knobsReadBy(own, {.localName = own.localName, .version = own.version});
        const config::SetKnobs ours = config::knobsReadBy(config, {.localName = name, .version = config.version});
        const std::string lines = linesOf(withDroppedKnobs(theirs, ours), name + ".", ours);
        config.text +=
            lines.empty() ? "" : "\n# The negotiator " + name + " differs from the above in these.\n" + lines;
    }

    Outcome<Reply> askOne(const DaemonAd& daemon, const std::vector<std::string>& knobs) const {
        const auto askFor = [&](const std::vector<std::string>& names) {
            return m_tools.answer({"condor_config_val", names, "the knobs of " + daemon.name, daemon.address, true});
        };
        const auto valueIn = [](std::string_view text) {
            return text.starts_with("Not defined") ? "" : onOneLine(text);
        };
        const auto [printed, problems] = askFor(knobs);
        if (!printed) {
            return {{}, problems};
        }
        Reply reply{daemon.name, {}};
        for (std::string_view rest = *printed; !rest.empty();) {
            const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
            reply.values.push_back(valueIn(rest.substr(0, end + 1)));
            rest.remove_prefix(end + 1);
        }
        if (reply.values.size() == knobs.size()) {
            return {std::move(reply)};
        }
        // Some value has several lines, so the lines do not tell whose they are.
        reply.values.clear();
        for (const std::string& knob : knobs) {
            const auto [value, failure] = askFor({knob});
            if (!value) {
                return {{}, failure};
            }
            reply.values.push_back(valueIn(*value));
        }
        return {std::move(reply)};
    }

    std::vector<Reply> repliesOf(const std::vector<DaemonAd>& daemons, const std::vector<std::string>& knobs,
                                 const Role& role) {
        constexpr std::size_t mostFailures = 3;
        std::vector<Reply> replies;
        Problems failures;
        for (const DaemonAd& daemon : daemons) {
            auto [reply, problems] = askOne(daemon, knobs);
            append(failures, problems);
            if (reply) {
                replies.push_back(std::move(*reply));
            } else if (replies.empty() && failures.size() >= mostFailures) {
                break;
            }
        }
        if (!failures.empty()) {
            const std::string silent = std::to_string(failures.size()) + " of the " + role.plural + " did not answer";
            m_answer.warnings.push_back(tolerated(
                failures.front(), replies.empty() ? "None of the " + std::string(role.plural) +
                                                        " that were asked answered, so their knobs are taken from the "
                                                        "negotiator's config, which need not have them."
                                                  : silent + ", and the others' knobs stand for theirs."));
        }
        return replies;
    }

    /// Gives these daemons the value, and returns whether that changes anything.
    bool set(const std::string& knob, const std::string& value, const Role& role) {
        const config::ParsedConfig parsed =
            config::parseConfig(m_answer.config, {role.subsystem, "", m_daemons.version});
        const config::Definition* winning = parsed.macros.find(knob);
        Config changed = m_answer.config;
        changed.text += (winning != nullptr ? winning->name : knob) + " = " + value + "\n";
        const SettingsReading before = readSettings(m_answer.config);
        const SettingsReading after = readSettings(changed);
        // A knob that is not simulated shows only in a warning.
        if (after.settings == before.settings && after.problems.size() == before.problems.size()) {
            return false;
        }
        m_answer.config = std::move(changed);
        return true;
    }

    /// Returns whether any of them answered.
    bool askAll(const std::vector<DaemonAd>& daemons, const Role& role) {
        std::vector<std::string> knobs;
        for (const Knob& knob : config::knobs()) {
            if (role.reads(knob)) {
                knobs.emplace_back(knob.name);
            }
        }
        const std::vector<Reply> replies = repliesOf(daemons, knobs, role);
        if (replies.empty()) {
            return false;
        }
        m_answer.config.text +=
            "\n" + (&role == &defragRole ? "# condor_defrag was asked, and differs from the above in these.\n"
                                         : headingOfAnswersFrom(config::findKnob(knobs.front())->machine));
        std::vector<std::string> taken;
        for (std::size_t index = 0; index < knobs.size(); ++index) {
            const auto votes = [&](const Reply& one) {
                return std::ranges::count(replies, one.values[index],
                                          [&](const Reply& any) { return any.values[index]; });
            };
            const Reply& usual = *std::ranges::max_element(replies, {}, votes);
            if (set(knobs[index], usual.values[index], role)) {
                taken.push_back(knobs[index]);
            }
            if (votes(usual) < std::ssize(replies)) {
                takeUnlike(knobs[index], index, replies, usual, role);
            }
        }
        m_answer.summary.push_back("Asked " + std::to_string(replies.size()) + " of the " + role.plural +
                                   (taken.empty() ? ", whose knobs agree with the negotiator's config."
                                                  : ", and took " + prose::listed(taken) + " from them."));
        return true;
    }

    /// Each schedd can have knobs of its own in a scenario, and no other daemon can.
    void takeUnlike(const std::string& knob, std::size_t index, const std::vector<Reply>& replies, const Reply& usual,
                    const Role& role) {
        const auto has = [&](const Reply& reply) { return reply.daemon + " has \"" + reply.values[index] + "\""; };
        for (const Reply& reply : replies) {
            if (reply.values[index] == usual.values[index]) {
                continue;
            }
            if (&role != &submitRole) {
                m_answer.warnings.push_back({Severity::Warning,
                                             "unlike-knobs",
                                             {"condor_config_val"},
                                             "The " + std::string(role.plural) + " differ in " + knob + ": " +
                                                 has(usual) + ", and " + has(reply) +
                                                 ". The simulation gives all of them the former."});
                return;
            }
            m_answer.config.text +=
                config::localNameOfSchedd(reply.daemon) + "." + knob + " = " + reply.values[index] + "\n";
        }
    }

    const PoolDaemons& m_daemons;
    const Tools& m_tools;
    RemoteConfig m_answer;
};

} // namespace

Outcome<RemoteConfig> askForConfig(const PoolDaemons& daemons, const Tools& tools) {
    return ConfigAsker(daemons, tools).ask();
}

} // namespace quotalab
