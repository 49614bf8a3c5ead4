#include "ui/document/design.h"

#include "core/base/text.h"

namespace quotalab {

Design::Design(const Config& config)
    : SettingsReading(readSettings(config)), knobs(config::knobsSetIn(config)), tree(settings.negotiator.groups),
      colours(tree) {}

std::string Design::written(std::string_view knob) const {
    const auto found = knobs.find(lowerCase(knob));
    return found == knobs.end() ? "" : found->second.written;
}

GroupId Design::focusOf(std::string_view focus) const {
    const GroupId group = tree.find(focus);
    return group.valid() ? group : GroupTree::root;
}

} // namespace quotalab
