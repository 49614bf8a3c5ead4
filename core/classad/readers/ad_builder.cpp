#include "core/classad/readers/ad_builder.h"

#include "core/base/stray_characters.h"

#include <algorithm>
#include <utility>

namespace quotalab::classad {

BadAds cutShortIn(const std::string& what) {
    return {"The file ends in the middle of " + what + ", so it was cut short. Run the command again.",
            "ads-cut-short"};
}

Expression parsedValue(std::string_view name, std::string_view text, Escapes escapes) {
    Parsed parsed = parse(trimmed(text), escapes);
    if (!parsed.expression) {
        throw BadAds{"The value of " + std::string(name) + " is not a ClassAd expression: " + parsed.error + "." +
                     strayCharacterNote(text)};
    }
    return std::move(*parsed.expression);
}

void AdBuilder::endAd() {
    if (m_attributes.empty()) {
        return;
    }
    const std::size_t size = m_attributes.size();
    m_sink(Ad(std::exchange(m_attributes, {})), m_firstLine);
    m_attributes.reserve(size);
}

void AdBuilder::pass(std::string_view& text, std::size_t bytes) {
    advanceLines(std::ranges::count(text.substr(0, bytes), '\n'));
    text.remove_prefix(bytes);
}

void AdBuilder::warnOfOpenEnd() {
    warnOfCut(m_line, "The file ends without a line break, so its last value may have been cut short.");
}

void AdBuilder::warnOfCut(int line, std::string message) {
    m_warnings.push_back({Severity::Warning, "ads-cut-short", {m_path, line}, std::move(message)});
}

Ad::Entry& AdBuilder::remembered(std::string_view text) {
    constexpr std::size_t mostBytes = 16 << 20;
    const std::size_t hash = std::hash<std::string_view>()(text);
    Place& first = m_places[hash % (placeCount / 2) * 2];
    Place& second = *(&first + 1);
    for (Place* place : {&first, &second}) {
        if (place->hash == hash && place->text == text) {
            place->lastUse = ++m_uses;
            return place->attribute;
        }
    }
    if (m_rememberedBytes > mostBytes) {
        for (Place& place : m_places) {
            std::exchange(place, {});
        }
        m_rememberedBytes = 0;
    }
    Place& place = first.lastUse <= second.lastUse ? first : second;
    const std::size_t before = place.text.capacity();
    place.text = text;
    m_rememberedBytes += place.text.capacity() - before;
    place.hash = hash;
    place.lastUse = ++m_uses;
    place.attribute.reset();
    return place.attribute;
}

} // namespace quotalab::classad
