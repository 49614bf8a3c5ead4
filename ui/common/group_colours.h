#pragma once

#include "core/quota/group_tree.h"

#include <QColor>

#include <map>

namespace quotalab {

/// GroupColours gives each group one colour. Top groups take the Okabe-Ito colours, which colour-blind people can tell
/// apart, and their descendants take shades of those.
class GroupColours {
public:
    explicit GroupColours(const GroupTree& tree);

    /// Grey for the root, and for a name that is not in the tree.
    QColor operator()(const std::string& name) const;

    /// For things other than groups that must be told apart.
    static QColor nth(std::size_t number);
    /// Of what a pinned run did. No group has it.
    static QColor baseline() { return {0xA0, 0x5C, 0xE8}; }
    /// This marks what draining and eviction cost. No group has it either.
    static QColor draining() { return {0xD0, 0x28, 0x48}; }

private:
    std::map<std::string, QColor> m_byName;
};

} // namespace quotalab
