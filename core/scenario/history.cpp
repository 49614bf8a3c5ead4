#include "core/scenario/history.h"

namespace quotalab {

SharedHistory::SharedHistory(History history) : m_history(std::make_shared<const History>(std::move(history))) {}

bool SharedHistory::operator==(const SharedHistory& other) const {
    return m_history == other.m_history || (m_history && other.m_history && *m_history == *other.m_history);
}

} // namespace quotalab
