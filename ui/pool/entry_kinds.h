#pragma once

#include "ui/forms/entry_model.h"

// What the Pool and Workload views list and edit.
namespace quotalab {

class Document;

EntryKind machineEntries();
void appendMachineClass(Draft& draft);
EntryKind eventEntries();
std::vector<Field> staleAdFields();
/// Shades of slate, so that no class is taken for a group.
QColor machineColour(std::size_t entry);

/// The document gives the groups and their colours.
EntryKind batchEntries(const Document& document);
EntryKind configChangeEntries(const Document& document);
/// The assumed run time, the seed and the start time.
std::vector<Field> assumptionFields();

} // namespace quotalab
