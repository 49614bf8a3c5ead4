#include "core/import/ad_view.h"

#include "core/classad/evaluate.h"
#include "core/classad/references.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

namespace quotalab {
namespace {

/// Whether the ad itself defines the attribute and all that it refers to, through any chain of references.
bool isSelfContained(const classad::Ad& ad, const classad::Name& start) {
    std::vector<classad::Name> pending{start};
    std::unordered_set<classad::Name, classad::Name::Hash> seen;
    while (!pending.empty()) {
        const classad::Expression* expression = ad.get(pending.back());
        pending.pop_back();
        if (expression == nullptr) {
            return false;
        }
        const classad::References read = classad::referencesOf(*expression);
        if (read.anyAttribute || read.random) {
            return false;
        }
        for (const auto& [scope, name] : read.attributes) {
            if (scope == classad::Scope::Target) {
                return false;
            }
            if (seen.insert(name).second) {
                pending.push_back(name);
            }
        }
    }
    return true;
}

} // namespace

AdKind AdView::kind() const {
    const std::string type = lowerCase(text("MyType"));
    if (type == "job" || (type.empty() && (has("ClusterId") || has("JobStatus") || has("AcctGroup")))) {
        return AdKind::Job;
    }
    if (type == "machine" || type == "slot" || (type.empty() && (has("Cpus") || has("Activity")))) {
        return AdKind::Slot;
    }
    if (type == "submitter" || (type.empty() && has("IdleJobs"))) {
        return AdKind::Submitter;
    }
    if (type == "accounting" || (type.empty() && (has("IsAccountingGroup") || has("PriorityFactor")))) {
        return AdKind::Account;
    }
    if (has("NumSubmittors") || has("AccumulatedUsage1") || has("Name1")) {
        return AdKind::Accounts;
    }
    if (type == "negotiator") {
        return AdKind::Negotiator;
    }
    return m_isTableRow && type.empty() ? AdKind::Slot : AdKind::Other;
}

bool AdView::tellsKind(std::string_view name) {
    constexpr std::array<std::string_view, 6> telling{"MyType",    "ClusterId", "JobStatus",
                                                      "AcctGroup", "Cpus",      "Activity"};
    return std::ranges::any_of(
        telling, [&](std::string_view other) { return other.size() == name.size() && equalIgnoringCase(other, name); });
}

classad::Value AdView::value(std::string_view name) const {
    classad::Environment environment;
    return classad::evaluateAttribute(classad::Name(name), m_ad, nullptr, environment);
}

bool AdView::has(std::string_view name) const {
    return m_ad.get(classad::Name(name)) != nullptr;
}

std::string AdView::text(std::string_view name) const {
    const classad::Value found = value(name);
    return found.asString() != nullptr ? *found.asString() : "";
}

bool AdView::is(std::string_view name, std::string_view text) const {
    return equalIgnoringCase(this->text(name), text);
}

bool AdView::isTrue(std::string_view name) const {
    return value(name).isTrue();
}

std::optional<double> AdView::number(std::string_view name) const {
    const std::optional<double> found = value(name).number();
    return found && std::isfinite(*found) ? found : std::nullopt;
}

std::optional<std::int64_t> AdView::whole(std::string_view name) const {
    constexpr auto bound = static_cast<double>(limits::amount);
    const std::optional<double> found = number(name);
    return found ? std::optional(static_cast<std::int64_t>(std::clamp(std::ceil(*found), -bound, bound)))
                 : std::nullopt;
}

std::optional<std::int64_t> AdView::constantWhole(std::string_view name) const {
    const classad::Name attribute(name);
    if (!isSelfContained(m_ad, attribute)) {
        return {};
    }
    classad::Environment environment;
    classad::evaluateAttribute(attribute, m_ad, nullptr, environment);
    return environment.readClock ? std::nullopt : whole(name);
}

std::vector<std::string> AdView::furtherResources() const {
    std::vector<std::string> names;
    const std::string all = has("MachineResources") || !has("GPUs") ? text("MachineResources") : "GPUs";
    for (const std::string_view name : splitAtAny(all)) {
        if (const std::string lower = lowerCase(name);
            lower != "cpus" && lower != "memory" && lower != "disk" && lower != "swap") {
            names.emplace_back(name);
        }
    }
    return names;
}

std::optional<std::int64_t> AdView::diskRequest() const {
    const std::optional<std::int64_t> disk = constantWhole("RequestDisk");
    return disk >= 0 ? disk : std::nullopt;
}

std::optional<std::string> AdView::expression(std::string_view name) const {
    const classad::Expression* found = m_ad.get(classad::Name(name));
    return found != nullptr ? std::optional(found->text()) : std::nullopt;
}

} // namespace quotalab
