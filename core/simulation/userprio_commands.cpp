#include "core/simulation/userprio_commands.h"

#include "core/base/text.h"
#include "core/simulation/state.h"

#include <QRegularExpression>

namespace quotalab {
namespace {

/// Returns each submitter's account, as the negotiator has it once it has met them.
std::map<std::string, Account> firstAccountsIn(const Scenario& scenario) {
    const Model model(scenario, readSettings(scenario.config).settings);
    Meter meter;
    const State state(model, {}, meter);
    Accountant accountant = state.negotiator().accountant();
    std::map<std::string, Account> accounts;
    for (const SubmitterId submitter : accountant.submitters()) {
        accountant.meet(submitter);
        accounts.emplace(accountant.account(submitter).name, accountant.account(submitter));
    }
    return accounts;
}

/// The commands are pasted into a shell, and the name is the user's own text.
std::string shellWord(const std::string& text) {
    QString word = QString::fromStdString(text);
    return word.contains(QRegularExpression(R"([^\w@.+-])")) ? '\'' + word.replace('\'', R"('\'')").toStdString() + '\''
                                                             : text;
}

} // namespace

std::vector<std::string> userprioCommandsFor(const Scenario& scenario) {
    Scenario designed;
    designed.config = scenario.config;
    designed.jobs = scenario.jobs;
    designed.submitters = scenario.submitters;
    std::erase_if(designed.jobs, [](const Batch& batch) { return batch.madeUp; });
    Scenario imported = designed;
    imported.config.text = scenario.config.importedText;
    for (SubmitterStart& submitter : imported.submitters) {
        submitter = {submitter.name};
    }
    const std::map<std::string, Account> usual = firstAccountsIn(imported);
    const double usualFactor = readSettings(imported.config).settings.negotiator.defaultPriorityFactor;
    std::vector<std::string> commands;
    for (const auto& [name, account] : firstAccountsIn(designed)) {
        const auto addIf = [&, &name = name](bool isNeeded, const std::string& option, double value) {
            if (isNeeded) {
                commands.push_back("condor_userprio " + option + " " + shellWord(name) + " " + numberText(value));
            }
        };
        const double factorBefore = usual.contains(name) ? usual.at(name).priorityFactor : usualFactor;
        addIf(account.priorityFactor != factorBefore, "-setfactor", account.priorityFactor);
        addIf(account.floor > 0, "-setfloor", account.floor);
        addIf(account.ceiling >= 0, "-setceil", account.ceiling);
    }
    return commands;
}

} // namespace quotalab
