#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/text_table.h"
#include "core/accountant/leveldb_store.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace quotalab::cli {
namespace {

void printAccountsAsJson(const std::vector<Account>& accounts) {
    QJsonArray rows;
    for (const Account& account : accounts) {
        rows.append(QJsonObject{{"name", QString::fromStdString(account.name)},
                                {"effective_priority", account.effectivePriority()},
                                {"priority", account.priority},
                                {"priority_factor", account.priorityFactor},
                                {"usage", account.usage},
                                {"accumulated_usage", account.accumulatedUsage}});
    }
    printJson(QJsonDocument(rows));
}

TextTable accountTable(const std::vector<Account>& accounts) {
    TextTable table{
        {{"name"}, {"effective_priority"}, {"priority", 6}, {"priority_factor"}, {"usage"}, {"accumulated_usage", 0}}};
    for (const Account& account : accounts) {
        table.rows.push_back({account.name, account.effectivePriority(), account.priority, account.priorityFactor,
                              account.usage, account.accumulatedUsage});
    }
    return table;
}

ExitStatus runUserprio(const Call& call) {
    if (call.has("reset")) {
        return report(resetAccountant(call.arguments.front()));
    }
    Outcome<StoredAccountant> stored = readAccountant(call.arguments.front());
    if (!stored.value) {
        return report(stored.problems);
    }
    std::vector<Account>& accounts = stored.value->accounts;
    std::ranges::stable_sort(accounts, {}, &Account::effectivePriority);
    if (call.format == Format::Json) {
        printAccountsAsJson(accounts);
    } else {
        printTable(accountTable(accounts), call.format);
    }
    return ExitStatus::Success;
}

} // namespace

Command userprioCommand() {
    return {.name = "userprio",
            .summary = "Prints an accountant's priorities and usage, best priority first.",
            .arguments = "DIR",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"reset", "", "Makes the accountant forget every submitter, and prints nothing."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli simulate pool.json --accountant books && quotalab-cli userprio books",
            .run = runUserprio};
}

} // namespace quotalab::cli
