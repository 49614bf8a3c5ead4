#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace quotalab::config {

/// Metaknob holds what one template of a `use CATEGORY : template` line does to negotiation.
struct Metaknob {
    struct Setting {
        std::string_view name;
        std::string_view value;
    };
    std::vector<Setting> settings{};
    /// False if it also sets knobs or macros that could change negotiation.
    bool isComplete = true;
};

bool isMetaknobCategory(std::string_view category);

/// Nothing if HTCondor 25.7 has no such template. Case is ignored.
std::optional<Metaknob> findMetaknob(std::string_view category, std::string_view name);

/// The templates in what follows the colon, without their arguments.
std::vector<std::string_view> metaknobNames(std::string_view list);

} // namespace quotalab::config
