#pragma once

#include "core/config/edit.h"

// Edits of the tree. Groups go by their full names, ignoring case, and each edit takes in the group's whole subtree.
namespace quotalab {

/// Whether `name` is `ancestor` or lies below it. It also serves for a submitter's name without its domain.
bool isInSubtree(std::string_view name, std::string_view ancestor);

/// `name` with its ancestor `from` replaced, or as it is if it is not in that subtree.
std::string movedName(std::string_view name, std::string_view from, std::string_view to);

/// "parent.leaf", or "leaf" under the root.
std::string childName(std::string_view parent, std::string_view leaf);
/// The root's name for a top group.
std::string parentName(std::string_view name);
std::string leafName(std::string_view name);

/// Says in a sentence why no new group can be called `leaf` under this parent.
std::optional<std::string> objectionToName(const Settings& settings, std::string_view parent, std::string_view leaf);

/// `leaf`, or the first of leaf2, leaf3 and so on that no group under this parent has.
std::string freeName(const Settings& settings, std::string_view parent, std::string_view leaf);

Config withGroupAdded(Config config, const QuotaSetting& group);
Config withGroupRemoved(Config config, std::string_view group);
/// Renames or moves it, with its knobs and its mentions in the config's expressions.
Config withGroupMoved(Config config, std::string_view from, std::string_view to);
Config withGroupCopied(Config config, std::string_view from, std::string_view to);

/// Renames the group in an expression's string literals, if the expression reads an attribute about groups at all.
std::string withMentionsMoved(const std::string& expression, std::string_view from, std::string_view to);

/// Renames the group in the names of per-group knobs, wherever they stand in the text.
std::string withKnobNamesMoved(const std::string& text, std::string_view from, std::string_view to);

} // namespace quotalab
