#pragma once

#include "core/accountant/store.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// The scenario's `submitters` with these accounts in place of those of the same name. A run of it then starts as one
/// that continues from the accounts' folder does, but needs no folder, and can be repeated.
std::vector<SubmitterStart> submittersContinuing(const Scenario& scenario, std::span<const Account> accounts);

/// What the accountant starts with for this entry. A factor of 0 stands for none yet.
Account startingAccount(const SubmitterStart& start, const std::string& uidDomain);

} // namespace quotalab
