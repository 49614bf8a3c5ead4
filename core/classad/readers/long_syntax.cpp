#include "core/classad/lexer.h"
#include "core/classad/readers/syntax.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

Attribute parseLongLine(std::string_view line) {
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    if (equals == std::string_view::npos || !isIdentifier(name)) {
        throw BadAds{"Expected 'Name = value', as condor_status -long and condor_q -long print."};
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
        if (endsEarly()) {
            m_ads.advanceLines(last.empty() ? -1 : 0);
            throw cutShortIn("an ad");
        }
        // A lone ad without a line break is more likely typed than cut.
        if (!m_ads.attributes().empty() && m_earliestEnding && !last.empty()) {
            m_ads.warnOfOpenEnd();
        }
        endAd();
    }

private:
    void addLine(std::string_view line) {
        if (line.empty() || line.starts_with("--") || line.starts_with("***")) {
            endAd();
        } else if (line.front() != '#' && (m_inAd || !isNoise(line))) {
            m_inAd = true;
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
        if (!m_ads.attributes().empty()) {
            const std::string& name = m_ads.attributes().back()->name.spelling();
            if (!m_earliestEnding || compareIgnoringCase(name, *m_earliestEnding) < 0) {
                m_earliestEnding = name;
            }
            m_allInOrder = m_allInOrder && (m_ads.line() > linesChecked || isPrinted(m_ads.attributes()));
        }
        m_inAd = false;
        m_ads.endAd();
    }

    /// HTCondor prints many attributes, in the order of their names. People type a few, in any order.
    static bool isPrinted(const std::vector<Ad::Entry>& attributes) {
        constexpr std::size_t fewest = 12;
        return attributes.size() >= fewest &&
               std::ranges::is_sorted(attributes, [](const Ad::Entry& left, const Ad::Entry& right) {
                   return compareIgnoringCase(left->name.spelling(), right->name.spelling()) < 0;
               });
    }

    /// A printed ad that was cut between two lines stops earlier in the alphabet than all the others.
    bool endsEarly() const {
        return !m_wanted && m_allInOrder && m_earliestEnding && !m_ads.attributes().empty() &&
               compareIgnoringCase(m_ads.attributes().back()->name.spelling(), *m_earliestEnding) < 0;
    }

    static constexpr int linesChecked = 1000;

    AdBuilder& m_ads;
    const LiteralFilter& m_wanted;
    std::optional<std::string> m_earliestEnding; ///< Of the names that earlier ads ended with.
    bool m_allInOrder = true;
    bool m_inAd = false;
};

} // namespace

std::unique_ptr<Syntax> longSyntax(AdBuilder& ads, const LiteralFilter& wanted) {
    return std::make_unique<LongSyntax>(ads, wanted);
}

} // namespace quotalab::classad
