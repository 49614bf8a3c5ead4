#pragma once

#include "core/accountant/store.h"

#include <memory>

namespace quotalab {

enum class IfMissing { Create, Fail };

/// The accountant in `folder`, locked against other users for as long as the store lives. A folder that holds
/// anything else, or a newer format, is refused.
Outcome<std::unique_ptr<AccountantStore>> openLevelDbStore(const std::string& folder, IfMissing ifMissing);

} // namespace quotalab
