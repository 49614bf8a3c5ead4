#pragma once

#include "core/classad/ad.h"

#include <cstdint>

namespace quotalab {

enum class AdKind {
    Slot,
    Job,
    Submitter,
    Account,  ///< One group's or submitter's, from the collector or condor_userprio -modular.
    Accounts, ///< All of them, in attributes numbered from 1, from condor_userprio.
    Negotiator,
    Other,
};

/// The values of an imported ad. One that is missing or of another type comes back empty.
class AdView {
public:
    /// A table's row has only the attributes that were asked for.
    explicit AdView(const classad::Ad& ad, bool isTableRow = false) : m_ad(ad), m_isTableRow(isTableRow) {}

    AdKind kind() const;
    /// Whether kind() needs this attribute to tell a slot's or a job's ad.
    static bool tellsKind(std::string_view name);
    bool isTableRow() const { return m_isTableRow; }

    const classad::Ad& ad() const { return m_ad; }
    const std::vector<classad::Ad::Entry>& entries() const { return m_ad.entries(); }
    bool has(std::string_view name) const;
    std::string text(std::string_view name) const;
    bool is(std::string_view name, std::string_view text) const;
    bool isTrue(std::string_view name) const;
    std::optional<double> number(std::string_view name) const;
    /// Returns the number rounded up, and clamped so that sums of such numbers cannot overflow.
    std::optional<std::int64_t> whole(std::string_view name) const;
    /// Returns the attribute's expression as text, without evaluating it.
    std::optional<std::string> expression(std::string_view name) const;

    /// A slot's resources other than cores, memory and disk, such as GPUs.
    std::vector<std::string> furtherResources() const;
    /// A job's RequestDisk, if it is the same amount on any slot and at any time.
    std::optional<std::int64_t> diskRequest() const;

private:
    /// As whole(), but only if neither the other ad of a match nor the clock could change it.
    std::optional<std::int64_t> constantWhole(std::string_view name) const;
    classad::Value value(std::string_view name) const;

    const classad::Ad& m_ad;
    bool m_isTableRow;
};

} // namespace quotalab
