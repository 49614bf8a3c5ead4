#pragma once

#include "core/classad/readers/ad_builder.h"

namespace quotalab::classad {

/// Cuts the text of one form into attributes for an AdBuilder, which must outlive it. It throws BadAds.
class Syntax {
public:
    virtual ~Syntax() = default;

    /// Takes all that is complete off the front. What it leaves comes again, with more behind it.
    virtual void consume(std::string_view& text) = 0;
    /// What was left when the file ended.
    virtual void finish(std::string_view rest) = 0;
};

std::unique_ptr<Syntax> longSyntax(AdBuilder& ads, const LiteralFilter& wanted);
std::unique_ptr<Syntax> bracketedSyntax(AdBuilder& ads);
std::unique_ptr<Syntax> jsonSyntax(AdBuilder& ads);
std::unique_ptr<Syntax> xmlSyntax(AdBuilder& ads);
std::unique_ptr<Syntax> tableSyntax(AdBuilder& ads);

/// Whether the line names the columns of `-af:h`.
bool isTableHeading(std::string_view line);

/// Whether a trimmed line between ads is a banner, a comment, or a shell's prompt or command.
bool isNoise(std::string_view line);

inline std::string_view firstLineOf(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

/// Takes blank space and noise off the front. False if the text runs out before it is clear what follows.
bool skipNoise(std::string_view& text, AdBuilder& ads);

} // namespace quotalab::classad
