#include "ui/document/selection.h"

#include "core/config/group_edit.h"

namespace quotalab {

void Selection::select(Names groups) {
    if (groups == m_groups) {
        return;
    }
    m_groups = std::move(groups);
    setEvidence({});
    if (!m_groups.empty() && !isInSubtree(m_groups.front(), m_focus) && !isInSubtree(m_focus, m_groups.front())) {
        setFocus({});
    }
    emit changed();
}

void Selection::setFocus(std::string group) {
    if (group != m_focus) {
        m_focus = std::move(group);
        emit focusChanged();
    }
}

void Selection::setZoom(std::optional<Range> cycles) {
    if (std::exchange(m_zoom, cycles) != cycles) {
        emit zoomChanged();
    }
}

void Selection::setEvidence(std::optional<Evidence> evidence) {
    if (std::exchange(m_evidence, evidence) != evidence) {
        emit focusChanged();
    }
}

void Selection::clear() {
    select({});
    setFocus({});
    setZoom({});
    setEvidence({});
}

} // namespace quotalab
