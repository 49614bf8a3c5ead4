#pragma once

#include "core/templates/templates.h"

namespace quotalab {

/// AnswerCheck collects what is wrong with a template's answers. Each `what` begins a sentence.
class AnswerCheck {
public:
    /// A template is a quick start, so it makes no pool larger than this.
    static constexpr std::int64_t mostCores = 200'000;

    void refuse(std::string message);
    void count(const std::string& what, std::int64_t value, std::int64_t least, std::int64_t most);
    void wait(Seconds within);
    /// They must be fit for top groups, and differ from the `taken` ones that the template adds.
    void names(const std::vector<std::string>& given, const std::vector<std::string>& taken);
    /// Checks the names too. Each share of `total` must come to at least one `unit`.
    void shares(const NamedShares& given, const std::vector<std::string>& taken, double total, const std::string& unit);

    bool hasFailed() const { return !m_problems.empty(); }
    Outcome<Scenario> refusal() const { return {std::nullopt, m_problems}; }

private:
    Problems m_problems;
};

} // namespace quotalab
