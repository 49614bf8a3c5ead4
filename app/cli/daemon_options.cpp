#include "app/cli/daemon_options.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace quotalab::cli {

Option localNameOption() {
    return {"local-name", "NAME", "The negotiator's local name, for settings that start with NAME."};
}

Option negotiatorsOption() {
    return {"negotiators", "A,B", "The local names of all the negotiators that run."};
}

Option versionOption(const std::string& otherwise) {
    return {"htcondor-version", "X.Y.Z", "The pool's HTCondor (default: " + otherwise + ")."};
}

Config withDaemonOptions(Config config, const Call& call) {
    if (const auto text = call.text("htcondor-version")) {
        const auto version = HTCondorVersion::parse(*text);
        if (!version) {
            throw WrongCall("--htcondor-version takes a version such as 24.0.19, not \"" + *text + "\".");
        }
        config.version = *version;
    }
    const auto list = call.text("negotiators");
    if (list) {
        const std::vector<std::string_view> names = splitAtAny(*list);
        std::set<std::string> distinct;
        const auto isNew = [&](std::string_view name) { return distinct.insert(lowerCase(name)).second; };
        if (names.empty() || !std::ranges::all_of(names, isNew)) {
            throw WrongCall("--negotiators takes different local names with commas between them, not \"" + *list +
                            "\".");
        }
        config.negotiators.assign(names.begin(), names.end());
    }
    config.localName = call.text("local-name").value_or(config.localName);
    const auto isShown = [&](const std::string& name) { return equalIgnoringCase(name, config.shownNegotiator()); };
    if (!config.negotiators.empty() && std::ranges::none_of(config.negotiators, isShown)) {
        if (call.has("local-name")) {
            throw WrongCall("--local-name gives \"" + config.localName + "\", which is not among the negotiators.");
        }
        config.localName.clear();
    }
    return config;
}

} // namespace quotalab::cli
