#pragma once

#include "core/accountant/folder.h"
#include "core/accountant/records.h"

#include <leveldb/db.h>

#include <memory>

namespace quotalab {

/// Opens the folder's LevelDB database, or makes one. `env` must outlive it.
Outcome<std::unique_ptr<leveldb::DB>> openDatabase(const AccountantFolder& folder, leveldb::Env& env);

/// Reads and checks every record. Another program's database, a newer format and any damage are errors.
Outcome<records::Decoder> readRecords(const AccountantFolder& folder, leveldb::DB& database);

/// Both of the above, with no change to the disk.
Outcome<records::Decoder> inspectDatabase(const AccountantFolder& folder, leveldb::Env& env);

} // namespace quotalab
