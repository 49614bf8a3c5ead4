#pragma once

#include "core/anonymous/aliases.h"
#include "core/classad/node.h"

namespace quotalab {

/// Rewrites expressions so that they say of the aliases what they said of the names. A test of a name, such as
/// regexp("^gpu", Machine), becomes a list of the aliases that pass it, because neither its pattern nor the name of
/// someone who has no jobs may stay.
class ExpressionRenamer {
public:
    /// The aliases must outlive it.
    ExpressionRenamer(const Aliases& aliases, const Settings& settings);

    struct Renamed {
        std::string text;
        bool holdsOtherText = false; ///< This is true of one of its strings.
    };

    /// Text that does not parse has only its words replaced.
    const Renamed& renamed(const std::string& text);

    /// Whether text whose known names are replaced has a word that might still be a name.
    bool isOtherText(const std::string& text) const;

private:
    /// What an attribute can hold, each with its alias.
    using Values = std::map<std::string, std::string>;

    classad::Node rewritten(classad::Node node, bool& holdsOtherText) const;
    classad::Value rewritten(const classad::Value& value, bool& holdsOtherText) const;
    std::optional<classad::Node> asMembership(const classad::Node& test) const;
    bool namesOnlyGroups(const classad::Node& node) const;

    const Aliases& m_aliases;
    std::map<std::string, Values> m_valuesByAttribute; ///< The attributes' names are in lower case.
    std::set<std::string> m_groupWords;
    std::set<std::string> m_harmlessWords; ///< These are of the groups, of the aliases and of HTCondor itself.
    std::map<std::string, Renamed> m_done;
};

} // namespace quotalab
