#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

#include <set>

namespace quotalab {

/// Returns the string that an attribute's text is, or nothing if it is any other expression.
std::optional<std::string> plainStringIn(const std::string& text);

/// The names of a scenario's users, domains, machines and schedds, each with the one that takes its place. The new
/// names sort as the old ones do, because the negotiator breaks ties by name.
class Aliases {
public:
    enum class Kind { User, Domain, Machine, Schedd };
    enum class Style {
        Plain,
        /// A user's alias starts with a letter that keeps it in its place among the groups' names too.
        Lettered,
    };

    /// The settings are those of the scenario's config.
    Aliases(const Scenario& scenario, const Settings& settings, Style style);

    /// A name that is not known stays, and so does an empty one.
    std::string of(Kind kind, const std::string& name) const;
    /// Takes "group.user@domain", with or without the group and the domain.
    std::string ofSubmitter(const std::string& name) const;
    std::string ofSlot(const std::string& name) const;
    /// Replaces each known name that stands in the text as a whole word. Groups' names stay.
    std::string within(std::string_view text) const;

    const std::map<std::string, std::string>& all(Kind kind) const {
        return m_names.at(static_cast<std::size_t>(kind));
    }
    /// These are all of the form "group.user@domain".
    const std::set<std::string>& submitters() const { return m_submitters; }
    const std::set<std::string>& slotNames() const { return m_slots; }

private:
    struct SubmitterParts {
        std::string group; ///< It ends in its dot, unless it is empty.
        std::string user;
        std::string domain;
    };

    SubmitterParts partsOf(const std::string& name) const;
    void note(Kind kind, const std::string& name);
    void noteSubmitter(const std::string& name);
    void noteSite(const std::vector<MachineClass>& machines, const std::vector<Batch>& jobs,
                  const std::vector<SubmitterStart>& submitters);
    void noteAttributes(const AttributeTexts& attributes);
    std::string letterFor(const std::string& user) const;
    void number(Kind kind, const std::string& stem, Style style);

    std::string m_usualDomain;
    std::set<std::string> m_groups; ///< They are in lower case, and include those that only jobs name.
    std::set<std::string> m_groupSpellings;
    std::array<std::map<std::string, std::string>, 4> m_names;
    std::set<std::string> m_submitters;
    std::set<std::string> m_slots;
    std::map<std::string, std::string, std::less<>> m_words; ///< This has all that within() replaces, in lower case.
};

} // namespace quotalab
