#pragma once

#include "core/findings/findings.h"

#include <QObject>

#include <algorithm>
#include <optional>

namespace quotalab {

/// Selection holds what the user is looking at, in every view at once. Groups are held by full name, which outlasts an
/// edit of the tree.
class Selection : public QObject {
    Q_OBJECT
public:
    using Names = std::vector<std::string>;
    using Range = std::pair<double, double>;

    const Names& groups() const { return m_groups; }
    bool contains(const std::string& name) const { return std::ranges::find(m_groups, name) != m_groups.end(); }
    /// The focus widens to the whole pool if they lie outside it.
    void select(Names groups);

    /// The subtree that the diagram and the plots show. Empty for the whole pool.
    const std::string& focus() const { return m_focus; }
    void setFocus(std::string group);

    /// The cycles that the plots show. Nothing stands for all.
    const std::optional<Range>& zoom() const { return m_zoom; }
    void setZoom(std::optional<Range> cycles);

    /// What the plots highlight for a finding.
    const std::optional<Evidence>& evidence() const { return m_evidence; }
    void setEvidence(std::optional<Evidence> evidence);

    void clear();

signals:
    void changed();
    /// Of the focus or the evidence.
    void focusChanged();
    void zoomChanged();

private:
    Names m_groups;
    std::string m_focus;
    std::optional<Range> m_zoom;
    std::optional<Evidence> m_evidence;
};

} // namespace quotalab
