#pragma once

#include "core/scenario/promises.h"
#include "ui/hierarchy/quota_text.h"

namespace quotalab {

class Workspace;

/// TargetPromises turns a group's target into its floor promise, and back. A target counts slot weight, so its promise
/// counts the resource that the weight is. It must not outlive the call that it is made for.
class TargetPromises {
public:
    explicit TargetPromises(Workspace& workspace);

    /// Adds or updates the group's floor, for a target that came to `amount`. A target of nothing removes it.
    void record(std::vector<Promise>& promises, const std::string& group, double amount, TypedTarget::Unit typed) const;
    /// Returns the group's floor as parseTarget() reads it, or nothing if it has none.
    QString textOf(const std::string& group) const;

private:
    bool isFloorOf(const std::string& group, const Promise& promise) const;

    Workspace& m_workspace;
    std::optional<std::string> m_resource;
};

} // namespace quotalab
