#include "core/classad/readers/syntax.h"

#include <QXmlStreamReader>

namespace quotalab::classad {
namespace {

std::string xmlAttributeName(const QXmlStreamReader& xml) {
    return xml.attributes().value("n").toString().toStdString();
}

std::string xmlRealText(const std::string& text) {
    const bool isNumeral = text.find_first_not_of("+-0123456789.eE") == std::string::npos;
    return isNumeral && text.find_first_of(".eE") != std::string::npos ? text
                                                                       : "real(" + Value::string(text).text() + ")";
}

/// The value whose element has just started, as ClassAd text.
std::string xmlValueText(QXmlStreamReader& xml, int depth = 0) {
    constexpr int deepest = 200;
    const QString tag = xml.name().toString();
    std::string text;
    if (depth > deepest) {
        xml.raiseError("It is nested too deeply.");
    } else if (tag == u"l" || tag == u"c" || tag == u"a") {
        const std::string name = xmlAttributeName(xml);
        while (xml.readNextStartElement()) {
            text += (text.empty() ? "" : tag == u"l" ? "," : ";") + xmlValueText(xml, depth + 1);
        }
        return tag == u"l" ? "{" + text + "}" : tag == u"c" ? "[" + text + "]" : "'" + name + "'=" + text;
    } else if (tag == u"b" || tag == u"un" || tag == u"er") {
        const bool isTrue = xml.attributes().value("v").startsWith(u't');
        text = tag == u"un" ? "undefined" : tag == u"er" ? "error" : isTrue ? "true" : "false";
        xml.skipCurrentElement();
    } else {
        text = xml.readElementText().toStdString();
        text = tag == u"i" || tag == u"e" ? text : tag == u"r" ? xmlRealText(text) : Value::string(text).text();
    }
    return text;
}

Attribute parseXmlAttribute(std::string_view text) {
    QXmlStreamReader xml(QByteArray(text.data(), std::ssize(text)));
    xml.readNextStartElement();
    const std::string name = xmlAttributeName(xml);
    const std::string value = xml.readNextStartElement() ? xmlValueText(xml) : "";
    if (xml.hasError() || name.empty()) {
        throw BadAds{"This is not an attribute as -xml prints it. " + xml.errorString().toStdString()};
    }
    return {Name(name), parsedValue(name, value, Escapes::Backslash)};
}

/// Finds each attribute's element and leaves it to Qt's reader. So a file may hold a document for each schedd.
class XmlSyntax final : public Syntax {
public:
    explicit XmlSyntax(AdBuilder& ads) : m_ads(ads) {}

    void consume(std::string_view& text) override {
        while (skipNoise(text, m_ads) && (m_inAd && text.starts_with("<a ") ? takeAttribute(text) : takeTag(text))) {
        }
    }

    void finish(std::string_view rest) override {
        const std::string ended = std::string(rest) + "\n";
        std::string_view text = ended;
        consume(text);
        if (m_inAd || m_inList || !text.empty()) {
            m_ads.pass(text, text.size());
            m_ads.advanceLines(trimmed(rest).empty() ? -2 : -1);
            throw cutShortIn(m_inAd ? "an ad" : "the list of ads");
        }
    }

private:
    bool takeTag(std::string_view& text) {
        const std::size_t end = text.find('>');
        if (text.starts_with('<') && end == std::string_view::npos) {
            return false;
        }
        const std::string_view tag = text.substr(0, end + 1);
        if (tag == (m_inAd ? "</c>" : "<c>")) {
            m_inAd = !m_inAd;
            m_ads.endAd();
        } else if (!m_inAd && (tag == "<classads>" || tag == "</classads>")) {
            m_inList = tag == "<classads>";
        } else if (!tag.starts_with("<?") && !tag.starts_with("<!")) {
            throw BadAds{std::string("Expected ") + (m_inAd ? "<a> or </c>" : "<c>") + ", as -xml prints."};
        }
        m_ads.pass(text, tag.size());
        return true;
    }

    bool takeAttribute(std::string_view& text) {
        constexpr std::string_view closing = "</a>";
        int depth = 0;
        for (std::size_t at = 0; at != std::string_view::npos; at = text.find('<', at + 1)) {
            const std::string_view rest = text.substr(at);
            depth += rest.starts_with("<a ") ? 1 : rest.starts_with(closing) ? -1 : 0;
            if (depth == 0) {
                m_ads.add(text.substr(0, at + closing.size()), parseXmlAttribute);
                m_ads.pass(text, at + closing.size());
                return true;
            }
        }
        return false;
    }

    AdBuilder& m_ads;
    bool m_inList = false;
    bool m_inAd = false;
};

} // namespace

std::unique_ptr<Syntax> xmlSyntax(AdBuilder& ads) {
    return std::make_unique<XmlSyntax>(ads);
}

} // namespace quotalab::classad
