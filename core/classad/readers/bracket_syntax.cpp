#include "core/base/json_text.h"
#include "core/base/stray_characters.h"
#include "core/classad/lexer.h"
#include "core/classad/readers/syntax.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>

#include <algorithm>

// -json and -long:new differ only in their punctuation and in how one attribute is written.
namespace quotalab::classad {
namespace {

struct Punctuation {
    char listOpens;
    char listCloses;
    char adOpens;
    char adCloses;
    char separator;
    Attribute (*parse)(std::string_view text);
};

Attribute parseBracketed(std::string_view text) {
    const std::size_t equals = text.find('=');
    std::string_view name = trimmed(text.substr(0, equals));
    if (name.size() > 2 && name.starts_with('\'') && name.ends_with('\'')) {
        name = name.substr(1, name.size() - 2);
    } else if (!isIdentifier(name)) {
        name = {};
    }
    if (equals == std::string_view::npos || name.empty()) {
        throw BadAds{"Expected 'Name = value', as -long:new prints." + strayCharacterNote(text)};
    }
    return {Name(name), parsedValue(name, text.substr(equals + 1), Escapes::Backslash)};
}

std::string classAdText(const QJsonValue& value) {
    std::string text;
    if (value.isArray()) {
        for (const auto item : value.toArray()) {
            text += (text.empty() ? "" : ",") + classAdText(item);
        }
        return "{" + text + "}";
    }
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member) {
            text += "'" + member.key().toStdString() + "'=" + classAdText(member.value()) + ";";
        }
        return "[" + text + "]";
    }
    if (value.isString()) {
        constexpr std::string_view opening = "/Expr(";
        text = value.toString().toStdString();
        return text.starts_with(opening) && text.ends_with(")/")
                   ? text.substr(opening.size(), text.size() - opening.size() - 2)
                   : Value::string(text).text();
    }
    return value.isBool()     ? Value::boolean(value.toBool()).text()
           : value.isDouble() ? numberText(value.toDouble())
                              : "undefined";
}

Attribute parseJsonMember(std::string_view text) {
    const std::string whole = "{" + std::string(text) + "}";
    const QJsonObject object = QJsonDocument::fromJson(QByteArray::fromStdString(whole)).object();
    if (object.isEmpty()) {
        const Problems causes = parseJsonObject(whole, {}).problems;
        throw BadAds{causes.empty() ? "Expected '\"Name\": value', as -json prints." : causes.front().message};
    }
    const std::string name = object.begin().key().toStdString();
    const QJsonValue value = *object.begin();
    // Qt reads 4.0 as 4, and in ClassAds the two divide differently.
    const std::string written = value.isDouble() ? std::string(text.substr(text.rfind(':') + 1)) : classAdText(value);
    return {Name(name), parsedValue(name, written, Escapes::Backslash)};
}

class BracketSyntax final : public Syntax {
public:
    BracketSyntax(AdBuilder& ads, const Punctuation& marks) : m_ads(ads), m_marks(marks) {}

    void consume(std::string_view& text) override {
        while (m_inAd ? takeAttribute(text) : skipNoise(text, m_ads) && takeMark(text)) {
        }
    }

    void finish(std::string_view rest) override {
        const std::string ended = std::string(rest) + "\n";
        std::string_view text = ended;
        consume(text);
        if (m_inAd || m_inList) {
            m_ads.pass(text, text.size());
            m_ads.advanceLines(trimmed(rest).empty() ? -2 : -1);
            throw cutShortIn(m_inAd ? "an ad" : "the list of ads");
        }
    }

private:
    bool takeMark(std::string_view& text) {
        const char mark = text.front();
        if (mark == m_marks.adOpens) {
            m_inAd = true;
        } else if (mark == (m_inList ? m_marks.listCloses : m_marks.listOpens)) {
            m_inList = !m_inList;
        } else if (mark != ',') {
            throw BadAds{std::string("Expected an ad, which starts with '") + m_marks.adOpens + "'." +
                         strayCharacterNote(firstLineOf(text))};
        }
        text.remove_prefix(1);
        return true;
    }

    bool takeAttribute(std::string_view& text) {
        m_ads.pass(text, std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        const std::size_t end = endOfAttribute(text);
        if (end >= text.size()) {
            return false;
        }
        if (end > 0) {
            m_ads.add(text.substr(0, end), m_marks.parse);
        }
        if (text[end] == m_marks.adCloses) {
            m_inAd = false;
            m_ads.endAd();
        }
        m_ads.pass(text, end + 1);
        return true;
    }

    /// The first separator or end of the ad that is outside all quotes and brackets.
    std::size_t endOfAttribute(std::string_view text) const {
        int depth = 0;
        char quote = '\0';
        std::size_t at = 0;
        for (; at < text.size(); ++at) {
            const char letter = text[at];
            if (quote != '\0') {
                if (letter == '\n' && !trimmed(text.substr(at)).empty()) {
                    throw BadAds{"A string is not closed on its line."};
                }
                at += letter == '\\' ? 1 : 0;
                quote = letter == quote ? '\0' : quote;
            } else if (letter == '"' || letter == '\'') {
                quote = letter;
            } else if (depth == 0 && (letter == m_marks.separator || letter == m_marks.adCloses)) {
                break;
            } else if (letter == '[' || letter == '{') {
                ++depth;
            } else if ((letter == ']' || letter == '}') && --depth < 0) {
                throw BadAds{std::string("A '") + letter + "' closes nothing."};
            }
        }
        return at;
    }

    AdBuilder& m_ads;
    Punctuation m_marks;
    bool m_inList = false;
    bool m_inAd = false;
};

} // namespace

std::unique_ptr<Syntax> bracketedSyntax(AdBuilder& ads) {
    return std::make_unique<BracketSyntax>(ads, Punctuation{'{', '}', '[', ']', ';', parseBracketed});
}

std::unique_ptr<Syntax> jsonSyntax(AdBuilder& ads) {
    return std::make_unique<BracketSyntax>(ads, Punctuation{'[', ']', '{', '}', ',', parseJsonMember});
}

} // namespace quotalab::classad
