#include "core/base/stray_characters.h"
#include "core/classad/lexer.h"
#include "core/classad/readers/cut_detector.h"
#include "core/classad/readers/syntax.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

Attribute parseLongLine(std::string_view line) {
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    if (equals == std::string_view::npos || !isIdentifier(name)) {
        throw BadAds{"Expected 'Name = value', as condor_status -long and condor_q -long print." +
                     strayCharacterNote(line)};
    }
    return {Name(name), parsedValue(name, line.substr(equals + 1), Escapes::QuoteOnly)};
}

/// Of strings and numbers.
bool isPlainList(std::string_view value) {
    bool inString = false;
    return std::ranges::all_of(value, [&](char letter) {
        inString = inString != (letter == '"');
        return letter != '\\' &&
               (inString || std::string_view("{} ,\"0123456789.").find(letter) != std::string_view::npos);
    });
}

/// At a glance, so it may say no to a literal but never yes to anything else.
bool isPlainLiteral(std::string_view value) {
    if (value.starts_with('"')) {
        return value.find('"', 1) == value.size() - 1;
    }
    if (value.starts_with('{')) {
        return isPlainList(value);
    }
    return value == "true" || value == "false" ||
           std::ranges::all_of(value, [](char letter) { return (letter >= '0' && letter <= '9') || letter == '.'; });
}

/// As trimmed(), but at no cost for the many lines that need none.
std::string_view trimmedLine(std::string_view line) {
    return !line.empty() && line.front() > ' ' && line.back() > ' ' ? line : trimmed(line);
}

class LongSyntax final : public Syntax {
public:
    LongSyntax(AdBuilder& ads, const LiteralFilter& wanted) : m_ads(ads), m_wanted(wanted) {}

    void consume(std::string_view& text) override {
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            addLine(trimmedLine(text.substr(0, end)));
            text.remove_prefix(end + 1);
            m_ads.advanceLines(1);
        }
    }

    void finish(std::string_view rest) override {
        const std::string_view last = trimmed(rest);
        try {
            if (!last.empty()) {
                addLine(last);
            }
        } catch (BadAds& bad) {
            bad.message += m_ads.line() > 1 ? " The file ends here, so it may have been cut short." : "";
            throw;
        }
        if (!m_wanted) {
            m_cuts.checkEnd(!last.empty());
        }
        endAd();
    }

private:
    void addLine(std::string_view line) {
        if (line.empty() || line.starts_with("--") || line.starts_with("***")) {
            endAd();
            return;
        }
        if (m_cuts.followsAccounts(line)) {
            endAd();
        }
        if (line.front() != '#' && (m_inAd || !isNoise(line))) {
            m_inAd = true;
            m_cuts.seeLine(line);
            if (!m_wanted || isWanted(line)) {
                m_ads.add(line, parseLongLine);
            }
        }
    }

    bool isWanted(std::string_view line) const {
        const std::size_t equals = line.find('=');
        const bool spaced =
            equals > 1 && equals < line.size() - 1 && line[equals - 1] == ' ' && line[equals + 1] == ' ';
        return !spaced || !isPlainLiteral(line.substr(equals + 2)) || m_wanted(trimmedLine(line.substr(0, equals - 1)));
    }

    void endAd() {
        m_cuts.endAd();
        m_inAd = false;
        m_ads.endAd();
    }

    AdBuilder& m_ads;
    const LiteralFilter& m_wanted;
    CutDetector m_cuts{m_ads};
    bool m_inAd = false;
};

} // namespace

std::unique_ptr<Syntax> longSyntax(AdBuilder& ads, const LiteralFilter& wanted) {
    return std::make_unique<LongSyntax>(ads, wanted);
}

} // namespace quotalab::classad
