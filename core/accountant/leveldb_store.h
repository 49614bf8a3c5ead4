#pragma once

#include "core/accountant/store.h"

#include <memory>

namespace leveldb {
class Env;
}

// An accountant on disk. Each of these refuses a folder that is in use, damaged, of a newer format or not an
// accountant's, and then leaves every byte of it as it was.
namespace quotalab {

/// The accountant in `folder`, or a new one if that is missing or empty. Nobody else can use it while the store lives.
/// `env` stands in for the file system, and must outlive the store.
Outcome<std::unique_ptr<AccountantStore>> openLevelDbStore(const std::string& folder, leveldb::Env* env = nullptr);

/// Changes nothing, so the folder may be read-only.
Outcome<StoredAccountant> readAccountant(const std::string& folder);

/// Makes it forget every account and match, in one step.
Problems resetAccountant(const std::string& folder);

} // namespace quotalab
