#include "core/scenario/key_check.h"

#include "core/base/text.h"
#include "core/classad/expression.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

bool isPlainAttributeName(const std::string& lowerName) {
    return lowerName.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789.") == std::string::npos &&
           lowerName.find_first_of("abcdefghijklmnopqrstuvwxyz_") == 0;
}

} // namespace

std::string KeyCheck::entryKey(const std::string& list, std::size_t index) {
    return list + "[" + std::to_string(index) + "]";
}

void KeyCheck::fail(const std::string& key, const std::string& code, const std::string& message) const {
    m_problems.push_back({Severity::Error, code, {"", 0, m_path.empty() ? key : m_path + "." + key}, message});
}

void KeyCheck::warn(const std::string& key, const std::string& code, const std::string& message) const {
    fail(key, code, message);
    m_problems.back().severity = Severity::Warning;
}

void KeyCheck::outOfRange(const std::string& key, bool tooLarge, const std::string& bound,
                          const std::string& value) const {
    if (tooLarge) {
        fail(key, "limit", "It is " + value + ", and the limit is " + bound + ".");
    } else {
        fail(key, "out-of-range", "It must be at least " + bound + ", not " + value + ".");
    }
}

bool KeyCheck::whole(const std::string& key, std::int64_t value, std::int64_t least, std::int64_t most) const {
    if (value >= least && value <= most) {
        return true;
    }
    outOfRange(key, value > most, std::to_string(value > most ? most : least), std::to_string(value));
    return false;
}

bool KeyCheck::number(const std::string& key, double value, double least, double most) const {
    if (value >= least && value <= most) {
        return true;
    }
    outOfRange(key, value > most, numberText(value > most ? most : least), numberText(value));
    return false;
}

bool KeyCheck::time(const std::string& key, Seconds value) const {
    return number(key, value, 0, limits::seconds);
}

bool KeyCheck::name(const std::string& key, const std::string& text) const {
    if (trimmed(text).empty()) {
        fail(key, "bad-name", "A name must not be empty.");
        return false;
    }
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; })) {
        fail(key, "bad-name", "A name must not hold a line break or another control character.");
        return false;
    }
    return true;
}

void KeyCheck::expression(const std::string& key, const std::string& text) const {
    if (const classad::Parsed parsed = classad::parse(text); !parsed.expression) {
        fail(key, "bad-expression", "This is not a ClassAd expression: " + parsed.error);
    }
}

template <typename T>
void KeyCheck::attributeNames(const std::string& key, const std::map<std::string, T>& values) const {
    std::set<std::string> seen;
    for (const auto& [name, value] : values) {
        const std::string nameKey = std::string(key).append(".").append(name);
        if (!isPlainAttributeName(lowerCase(name))) {
            fail(nameKey, "bad-name", "An attribute's name has letters, digits and underscores, and no digit first.");
        } else if (!seen.insert(lowerCase(name)).second) {
            fail(nameKey, "duplicate-name", "It is given twice: the case of an attribute's name does not matter.");
        }
    }
}

void KeyCheck::attributes(const AttributeTexts& attributes) const {
    attributeNames("attributes", attributes);
    for (const auto& [name, text] : attributes) {
        expression("attributes." + name, text);
    }
}

bool KeyCheck::resources(const ResourceAmounts& resources) const {
    const std::size_t problemsBefore = m_problems.size();
    attributeNames("resources", resources);
    for (const auto& [name, amount] : resources) {
        whole("resources." + name, amount, 0, limits::amount);
        if (const std::string lower = lowerCase(name); lower == "cpus" || lower == "memory" || lower == "disk") {
            fail("resources." + name, "bad-name", "Give this as the key \"" + lower + R"(", beside "resources".)");
        }
    }
    return m_problems.size() == problemsBefore;
}

} // namespace quotalab
