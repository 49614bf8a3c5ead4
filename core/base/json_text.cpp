#include "core/base/json_text.h"

#include "core/base/stray_characters.h"
#include "core/base/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

struct JsonFault {
    std::size_t offset = 0;
    std::string cause;
};

int jsonLineAt(std::string_view json, std::size_t offset) {
    return 1 + static_cast<int>(std::ranges::count(json.substr(0, offset), '\n'));
}

/// Takes a string, a bare word or a mark off the front. It returns nothing at the end.
std::string_view takeJsonToken(std::string_view& text) {
    const auto isSpace = [](char letter) {
        return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
    };
    const auto endsWord = [&](char letter) {
        return isSpace(letter) || letter == ',' || letter == ':' || letter == '"' || letter == '{' || letter == '}' ||
               letter == '[' || letter == ']';
    };
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    std::size_t end = 1;
    if (text.starts_with('"')) {
        while (end < text.size() && text[end] != '"') {
            end += text[end] == '\\' ? 2U : 1U;
        }
        ++end;
    } else if (!text.empty() && !endsWord(text.front())) {
        while (end < text.size() && !endsWord(text[end])) {
            ++end;
        }
    }
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(token.size());
    return token;
}

/// Returns what is wrong with a word outside quotes, or nothing if it is JSON.
std::string faultOfJsonWord(std::string_view word, bool isKey) {
    constexpr qsizetype longestQuote = 40;
    static const QRegularExpression sound(R"(\A(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)\z)");
    static const QRegularExpression numeral(R"(\A([-+]?(nan|inf|infinity)\z|[-+.\d]))",
                                            QRegularExpression::CaseInsensitiveOption);
    const QString shown = QString::fromUtf8(word).left(longestQuote);
    const std::string name = shown.toStdString();
    if (word.starts_with("```") || word.starts_with("~~~")) {
        return "This line is a Markdown code fence. Remove it and its partner.";
    }
    if (word.starts_with('#') || word.find("//") != std::string_view::npos ||
        word.find("/*") != std::string_view::npos) {
        return "This is a comment, and JSON has none. Remove it.";
    }
    if (const std::string note = strayCharacterNote(word); !note.empty()) {
        return note.substr(1);
    }
    if (word.starts_with('\'')) {
        return "Text must be in double quotes, not single ones.";
    }
    if (isKey) {
        return "The key " + name + " must be in double quotes.";
    }
    if (shown.contains(sound)) {
        return {};
    }
    if (shown.contains(numeral)) {
        return name + " is not a number as JSON writes them, such as 12 or 0.25.";
    }
    return name + " is not a value. Put text in double quotes, and write true, false and null in lower case.";
}

/// Qt's errors say little, so this looks for the slips that people make, up to the token at which Qt stopped.
std::optional<JsonFault> usualJsonFault(std::string_view json, std::size_t stop) {
    std::string_view rest = json.substr(json.starts_with("\uFEFF") ? 3 : 0);
    const auto offsetOf = [&](std::string_view token) { return static_cast<std::size_t>(token.data() - json.data()); };
    std::string_view previous;
    for (std::string_view token = takeJsonToken(rest); !token.empty() && offsetOf(token) <= stop;
         previous = std::exchange(token, takeJsonToken(rest))) {
        std::string cause;
        if (previous == "," && (token == "}" || token == "]")) {
            return {{offsetOf(previous), "A comma follows the last item here. Remove it."}};
        }
        if (token.starts_with('"')) {
            cause = QByteArrayView(token).isValidUtf8() ? "" : "This line is not UTF-8. Save the file as UTF-8.";
        } else if (token.find_first_of(",:{}[]") == std::string_view::npos) {
            std::string_view after = rest;
            cause = faultOfJsonWord(token, takeJsonToken(after) == ":");
        }
        const bool isCutShort = rest.empty() && !previous.empty() && previous != "}";
        if (!cause.empty() && !isCutShort) {
            return {{offsetOf(token), cause}};
        }
    }
    return {};
}

/// Whether a bracket or a string is still open at the end, and each line closes its strings.
bool jsonEndsEarly(std::string_view json) {
    int depth = 0;
    for (std::string_view token = takeJsonToken(json); !token.empty(); token = takeJsonToken(json)) {
        depth += token == "{" || token == "[" ? 1 : token == "}" || token == "]" ? -1 : 0;
        if (trimmed(token).find('\n') != std::string_view::npos) {
            return false;
        }
    }
    return depth > 0;
}

JsonFault jsonFaultOf(std::string_view json, const QJsonParseError& error) {
    if (trimmed(json).empty()) {
        return {0, "The file is empty."};
    }
    if (json.substr(0, 4).find('\0') != std::string_view::npos) {
        return {0, "The file is UTF-16 or binary. Save it as UTF-8."};
    }
    const auto stop = static_cast<std::size_t>(std::max(error.offset, 0));
    if (auto usual = usualJsonFault(json, stop)) {
        return std::move(*usual);
    }
    // Qt's offset is just past the character at fault, or at the start of a word that it cannot finish.
    const std::size_t offset = stop - std::min<std::size_t>(stop, 1);
    if (error.error == QJsonParseError::GarbageAtEnd) {
        return {stop, "More follows the closing bracket. Look for a bracket too many, or for a second file."};
    }
    if (error.error != QJsonParseError::DeepNesting && jsonEndsEarly(json) &&
        trimmed(json.substr(std::min(stop, json.size()))).find_first_of(",}]\n") == std::string_view::npos) {
        return {offset, "The file ends before its brackets are closed, so it may have been cut short."};
    }
    return {offset, "The parser stops here with \"" + error.errorString().toStdString() +
                        "\". Look for a missing or extra comma, quote or bracket here or just before."};
}

/// Qt keeps the last of two equal keys, and says nothing.
Problems repeatedJsonKeys(std::string_view json, const std::string& file) {
    constexpr std::size_t mostReported = 10;
    Problems problems;
    std::vector<std::string_view> keys; // Those of all the objects that are open.
    std::vector<std::ptrdiff_t> firstKeys;
    std::string_view rest = json;
    std::string_view previous;
    for (std::string_view token = takeJsonToken(rest); !token.empty();
         previous = std::exchange(token, takeJsonToken(rest))) {
        if (token == "{" || token == "[") {
            firstKeys.push_back(std::ssize(keys));
        } else if (token == ":") {
            keys.push_back(previous);
        } else if ((token == "}" || token == "]") && !firstKeys.empty()) {
            const auto first = keys.begin() + firstKeys.back();
            std::sort(first, keys.end());
            if (const auto twice = std::adjacent_find(first, keys.end());
                twice != keys.end() && problems.size() < mostReported) {
                const char* later = std::max(twice->data(), std::next(twice)->data());
                problems.push_back({Severity::Warning,
                                    "repeated-key",
                                    {file, jsonLineAt(json, static_cast<std::size_t>(later - json.data()))},
                                    "The key " + std::string(*twice) +
                                        " is given more than once in one object, and only the last counts."});
            }
            keys.erase(first, keys.end());
            firstKeys.pop_back();
        }
    }
    return problems;
}

} // namespace

Outcome<QJsonObject> parseJsonObject(std::string_view json, const std::string& file) {
    QJsonParseError error;
    const auto document = QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json)), &error);
    if (error.error == QJsonParseError::NoError) {
        return {document.object(), repeatedJsonKeys(json, file)};
    }
    const JsonFault fault = jsonFaultOf(json, error);
    return {{},
            {{Severity::Error,
              "json-syntax",
              {file, jsonLineAt(json, fault.offset)},
              "This is not valid JSON. " + fault.cause}}};
}

bool startsLikeJsonObject(std::string_view head) {
    constexpr std::size_t searchedBytes = 1 << 12;
    static const QRegularExpression start(R"(\A\x{FEFF}?(\s|(//|```|#).*+|/\*[\s\S]*?\*/)*+(\[\s*)?\{)");
    return QString::fromUtf8(head.substr(0, searchedBytes)).contains(start);
}

bool isOwnJsonFile(const InputFile& file, const std::string& kind) {
    const QRegularExpression format(R"("format"\s*:\s*"quotalab-)" + QString::fromStdString(kind) + '"');
    return lowerCase(plainPathOf(file.path())).ends_with("." + kind + ".json") ||
           QLatin1String(file.head().value.value_or("").c_str()).toString().contains(format);
}

} // namespace quotalab
