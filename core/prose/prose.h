#pragma once

#include "core/config/settings.h"

// These functions put names and figures into English, for the core, the command line and the window alike.
namespace quotalab::prose {

/// The group's full name, or "Ungrouped users" for the root.
std::string name(std::string_view group);

/// For the middle of a sentence: "group a", or "ungrouped users".
std::string group(std::string_view name);
/// Likewise: "groups a and b".
std::string groups(std::vector<std::string> names);
std::string capitalised(std::string sentence);

/// Rounds to at most this many decimals, and adds thousands separators.
std::string rounded(double number, int decimals);
/// With thousands separators and few decimals: "2,500", "4.8".
std::string figure(double number);
/// "+4.8", "-2,500", "0".
std::string signedFigure(double number);
std::string percent(double fraction);
/// "45 seconds", "23 minutes", "3.5 hours".
std::string duration(double seconds);

/// "a", "a and b" or "a, b and c". A long list ends in "and 4 more".
std::string listed(const std::vector<std::string>& names);

/// A unit is what quotas and usage are counted in.
class Unit {
public:
    enum class Kind { Slot, Core, SlotWeight };

    explicit Unit(Kind kind = Kind::Core) : m_kind(kind) {}
    /// The negotiator's own unit, which follows SLOT_WEIGHT.
    explicit Unit(const Settings& settings);
    /// Cores or slots, for amounts that are typed in or counted from the machines without evaluating SLOT_WEIGHT.
    static Unit coresOrSlots(const Settings& settings);

    Kind kind() const { return m_kind; }
    std::string singular() const;
    std::string plural() const;
    std::string nameFor(double amount) const { return amount == 1 ? singular() : plural(); }
    /// "1 core", "4.8 cores".
    std::string operator()(double amount) const;

private:
    Kind m_kind;
};

} // namespace quotalab::prose
