#pragma once

#include "core/config/config.h"
#include "core/import/ad_view.h"
#include "core/match/side.h"

#include <array>
#include <map>
#include <set>

namespace quotalab {

/// The attributes to ask for: those that an import reads by name, and all that the config's expressions and theirs can
/// lead to. Only the ads tell the rest, so it grows as it sees them.
class Projection {
public:
    explicit Projection(const Config& config);

    /// Adds what the ad's expressions read, and what its machine's further resources call for.
    void see(Side side, const AdView& ad);

    /// Returns the tools' options that ask for those attributes. Where nothing less will do, they ask for whole ads.
    std::vector<std::string> optionsFor(Side side) const;

private:
    void add(Side side, std::string_view name);
    void follow(Side side, const classad::Expression& expression);
    void followKnobs(const Config& config);

    std::array<std::map<std::string, std::string>, 2> m_names; ///< They are by side, and then by lower-case name.
    bool m_needsAll = false;
    /// Ads share most of their attributes, so these need no second look.
    std::set<classad::Ad::Entry> m_latelySeen;
};

} // namespace quotalab
