#pragma once

#include <QRegularExpression>

#include <string_view>

namespace quotalab::classad {

/// A regular expression over bytes, as HTCondor's are. Safe to share between threads.
class Pattern {
public:
    /// `options` holds letters: i, m, s and x as in Perl. Others are ignored.
    Pattern(std::string_view pattern, std::string_view options);

    bool isValid() const { return m_expression.isValid(); }

    /// The first match, with a character for each byte. It is not valid if the search ran away.
    QRegularExpressionMatch match(std::string_view subject, std::size_t from) const;

private:
    QRegularExpression m_expression;
};

} // namespace quotalab::classad
