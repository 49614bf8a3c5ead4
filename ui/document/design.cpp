#include "ui/document/design.h"

#include "core/base/text.h"

namespace quotalab {

GroupId Design::find(std::string_view name) const {
    const GroupId deepest = tree.deepestOn(name);
    return equalIgnoringCase(tree[deepest].settings.name, name) ? deepest : GroupId();
}

} // namespace quotalab
