#include "core/validation/attributes.h"

#include "core/classad/references.h"
#include "core/match/live_attributes.h"
#include "core/model/ads.h"
#include "core/validation/subject.h"

#include <algorithm>
#include <array>
#include <set>

namespace quotalab::validation {
namespace {

bool isTestedForAbsence(const std::string& lowerText, const std::string& lowerName) {
    const auto has = [&](const std::string& part) { return lowerText.find(part) != std::string::npos; };
    return std::ranges::any_of(std::array{"", "my.", "target."},
                               [&](const char* scope) { return has("isundefined(" + (scope + lowerName) + ")"); }) ||
           std::ranges::any_of(std::array{" =?= undefined", " is undefined", " =!= ", " isnt ", " ?: "},
                               [&](const char* test) { return has(lowerName + test); });
}

} // namespace

AttributeNames builtInAttributes() {
    AttributeNames names{{"currenttime", "CurrentTime"}, {"requestdisk", "RequestDisk"}};
    const auto add = [&](const classad::Name& name) { names.emplace(lowerCase(name.spelling()), name.spelling()); };
    for (const LiveAttribute& attribute : liveSlotAttributes()) {
        add(attribute.name);
    }
    for (const LiveAttribute& attribute : liveJobAttributes()) {
        add(attribute.name);
    }
    Scenario sample;
    sample.machines = {{.name = "machine"}};
    sample.jobs = {{.user = "user", .group = "group"}};
    Meter meter;
    const Catalogue catalogue = catalogueOf(sample, Settings{}, meter);
    for (const classad::Ad* ad : {&catalogue.machines.begin()->ad, &catalogue.jobs.begin()->ad}) {
        for (const auto& attribute : ad->entries()) {
            add(attribute->name);
        }
    }
    return names;
}

std::vector<UnknownAttribute> unknownAttributesIn(const classad::Expression& expression, const AttributeNames& known) {
    constexpr std::size_t mostReported = 20;
    std::vector<UnknownAttribute> unknown;
    std::set<std::string> seen;
    std::string lowerText;
    std::vector<std::string_view> spellings;
    for (const classad::Reference& reference : classad::referencesOf(expression).attributes) {
        const std::string& name = reference.name.spelling();
        const std::string lowerName = lowerCase(name);
        if (known.contains(lowerName) || seen.size() >= mostReported || !seen.insert(lowerName).second) {
            continue;
        }
        if (lowerText.empty()) {
            lowerText = lowerCase(expression.text());
            for (const auto& [lower, spelling] : known) {
                spellings.emplace_back(spelling);
            }
        }
        if (!isTestedForAbsence(lowerText, lowerName)) {
            unknown.push_back({name, std::optional<std::string>(nearestSpelling(name, spellings, 2))});
        }
    }
    return unknown;
}

std::string inWords(const std::vector<UnknownAttribute>& attributes) {
    std::vector<std::string> words;
    words.reserve(attributes.size());
    for (const auto& [name, meant] : attributes) {
        words.push_back(meant ? name + " (is " + *meant + " meant?)" : name);
    }
    return listed(words);
}

} // namespace quotalab::validation
