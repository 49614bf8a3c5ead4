#pragma once

#include "core/classad/ad_reader.h"

namespace quotalab::classad {

/// Thrown while ads are read, about the builder's current line, and caught by readAds().
struct BadAds {
    std::string message;
    std::string code = "ad-syntax";
};

/// The error for a file that ends in the middle of `what`.
BadAds cutShortIn(const std::string& what);

/// Throws BadAds unless the text is an expression.
Expression parsedValue(std::string_view name, std::string_view text, Escapes escapes);

/// Gathers attributes into ads. A text that was met lately is not parsed again, and its ads share the attribute.
class AdBuilder {
public:
    /// Both must outlive it.
    AdBuilder(const std::string& path, const AdSink& sink) : m_path(path), m_sink(sink) {}

    /// `parse` turns the text into an Attribute, or throws BadAds.
    void add(std::string_view text, const auto& parse) {
        Ad::Entry& attribute = remembered(text);
        if (!attribute) {
            attribute = std::make_shared<const Attribute>(parse(text));
        }
        if (m_attributes.empty()) {
            m_firstLine = m_line;
        }
        m_attributes.push_back(attribute);
    }

    /// Delivers the ad, unless it is empty.
    void endAd();
    /// Those of the ad in the making, in the file's order.
    const std::vector<Ad::Entry>& attributes() const { return m_attributes; }

    int line() const { return m_line; }
    void advanceLines(std::ptrdiff_t lines) { m_line += static_cast<int>(lines); }
    /// Takes so many bytes off the text, and counts their lines.
    void pass(std::string_view& text, std::size_t bytes);

    /// For a last line that reads well but has no line break.
    void warnOfOpenEnd();
    void warnOfCut(int line, std::string message);
    const Problems& warnings() const { return m_warnings; }

private:
    struct Place {
        std::size_t hash = 0;
        std::uint64_t lastUse = 0;
        std::string text;
        Ad::Entry attribute;
    };

    static constexpr std::size_t placeCount = 1 << 13;

    /// Null, for the caller to fill in, if the text is new. A text has two places, and the staler one gives way.
    Ad::Entry& remembered(std::string_view text);

    const std::string& m_path;
    const AdSink& m_sink;
    std::vector<Place> m_places = std::vector<Place>(placeCount);
    std::uint64_t m_uses = 0;
    std::size_t m_rememberedBytes = 0;
    std::vector<Ad::Entry> m_attributes;
    Problems m_warnings;
    int m_line = 1;
    int m_firstLine = 1;
};

} // namespace quotalab::classad
