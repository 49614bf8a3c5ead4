#include "core/quota/share.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Of a group's own jobs, or of a whole subtree.
struct Entitlement {
    GroupId group;
    double exact = 0;
    double owed = 0;
    double whole = 0;

    double fraction() const { return exact - wholePart(exact); }
};

/// Every subtree gets its exact amount rounded up or down, so one that accepts no surplus stays within a slot of its
/// quota.
void dealDown(const GroupTree& tree, Shares& shares, const Table<GroupId, Entitlement>& subtrees, GroupId node,
              double total) {
    Share& own = shares[node];
    std::vector<Entitlement> parts{{node, own.allocated, own.owed}};
    for (const GroupId child : tree[node].children) {
        parts.push_back(subtrees[child]);
    }
    for (Entitlement& part : parts) {
        part.whole = wholePart(part.exact);
        total -= part.whole;
    }
    std::ranges::stable_sort(parts, std::greater(),
                             [](const Entitlement& part) { return part.owed + part.fraction(); });
    for (Entitlement& part : parts) {
        if (total >= 1 && part.fraction() > negligible) {
            ++part.whole;
            --total;
        }
        if (part.group == node) {
            own.allocated = part.whole;
            own.unmet = own.request - part.whole;
        } else {
            dealDown(tree, shares, subtrees, part.group, part.whole);
        }
    }
}

} // namespace

void dealToMostOwed(const GroupTree& tree, Shares& shares) {
    Table<GroupId, Entitlement> subtrees(tree.size());
    for (std::size_t index = tree.size(); index-- > 0;) {
        const GroupId group(index);
        Entitlement& subtree = subtrees[group];
        subtree = {group, subtree.exact + shares[group].allocated, subtree.owed + shares[group].owed};
        if (const GroupId parent = tree[group].parent; parent.valid()) {
            subtrees[parent].exact += subtree.exact;
            subtrees[parent].owed += subtree.owed;
        }
    }
    dealDown(tree, shares, subtrees, GroupTree::root, wholePart(subtrees[GroupTree::root].exact));
}

} // namespace quotalab
