#pragma once

#include "core/quota/group_tree.h"

#include <QColor>

namespace quotalab {

/// One colour a group. Top groups take the Okabe-Ito colours, which colour-blind people can tell apart, and their
/// descendants take shades of those.
class GroupColours {
public:
    explicit GroupColours(const GroupTree& tree);

    /// Grey for the root, and for a name that is not in the tree.
    QColor operator()(const std::string& name) const;

private:
    std::map<std::string, QColor> m_byName;
};

} // namespace quotalab
