#pragma once

#include "core/classad/ad.h"

#include <cstdint>

namespace quotalab {

enum class AdKind { Slot, Job, Other };

/// The values of an imported ad. One that is missing or of another type comes back empty.
class AdView {
public:
    explicit AdView(const classad::Ad& ad) : m_ad(ad) {}

    AdKind kind() const;

    const std::vector<classad::Ad::Entry>& entries() const { return m_ad.entries(); }
    bool has(std::string_view name) const;
    std::string text(std::string_view name) const;
    bool is(std::string_view name, std::string_view text) const;
    bool isTrue(std::string_view name) const;
    std::optional<double> number(std::string_view name) const;
    /// Rounded up, and small enough to be summed.
    std::optional<std::int64_t> whole(std::string_view name) const;
    /// Unevaluated.
    std::optional<std::string> expression(std::string_view name) const;

private:
    classad::Value value(std::string_view name) const;

    const classad::Ad& m_ad;
};

} // namespace quotalab
