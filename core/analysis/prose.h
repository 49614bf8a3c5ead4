#pragma once

#include "core/config/settings.h"

// How names and figures read in the sentences of explanations, findings and reports.
namespace quotalab::prose {

/// The group's full name, or "Ungrouped users" for the root.
std::string name(std::string_view group);

/// For the middle of a sentence: "group a", or "ungrouped users".
std::string group(std::string_view name);
/// Likewise: "groups a and b".
std::string groups(std::vector<std::string> names);
std::string capitalised(std::string sentence);

/// With thousands separators and few decimals: "2,500", "4.8".
std::string figure(double number);
/// "+4.8", "-2,500", "0".
std::string signedFigure(double number);
std::string percent(double fraction);
/// "45 seconds", "23 minutes", "3.5 hours".
std::string duration(double seconds);

/// "a", "a and b" or "a, b and c". A long list ends in "and 4 more".
std::string listed(const std::vector<std::string>& names);

/// What quotas are counted in.
class Unit {
public:
    explicit Unit(const Settings& settings);

    const std::string& plural() const { return m_many; }
    /// "1 core", "4.8 cores".
    std::string operator()(double amount) const;

private:
    std::string m_one;
    std::string m_many;
};

} // namespace quotalab::prose
