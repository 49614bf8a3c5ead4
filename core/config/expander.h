#pragma once

#include "core/base/problem.h"
#include "core/config/macro_table.h"

#include <string>
#include <string_view>
#include <unordered_map>

namespace quotalab::config {

/// Expander expands $(NAME), $(NAME:default) and the $FUNCTION() macros. The table must outlive it. All its work counts
/// towards one limit.
class Expander {
public:
    explicit Expander(const MacroTable& table) : m_table(table) {}

    /// The problems have no location. There are warnings where the real value depends on the machine or on chance.
    Outcome<std::string> expand(std::string_view text);

    /// Assigns in `table`, which must be this expander's. Only references to the name itself are expanded now.
    Problems assign(MacroTable& table, std::string_view name, std::string_view value, std::size_t entry);

    /// Whether it has looked up a name, such as IsNegotiator, that tells the daemons apart.
    bool askedForDaemon() const { return m_askedForDaemon; }

    /// Whether the limit on all its work is reached.
    bool isExhausted() const;

private:
    struct Remembered {
        std::size_t revision = 0;
        std::optional<std::string> text; ///< Nothing while it is being expanded.
    };

    std::string expandFully(std::string_view text);
    std::optional<std::string> expandOnce(std::string_view text);
    std::string expandVariable(std::string_view body);
    std::optional<std::string> expandName(std::string_view name);
    std::string call(std::string_view function, std::string_view body);
    bool afford(std::size_t bytes, std::size_t valueBytes);
    void report(Severity severity, std::string code, std::string message);

    const MacroTable& m_table;
    std::unordered_map<const Definition*, Remembered> m_remembered;
    Problems m_problems;
    bool m_failed = false;
    bool m_askedForDaemon = false;
    int m_depth = 0;
    std::size_t m_spentBytes = 0;
};

} // namespace quotalab::config
