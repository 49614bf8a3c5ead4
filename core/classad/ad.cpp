#include "core/classad/ad.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

/// The first entry that is not before the name. Entries are ordered by hash, then by name.
auto positionOf(const std::vector<Ad::Entry>& entries, const Name& name) {
    return std::partition_point(entries.begin(), entries.end(), [&](const Ad::Entry& entry) {
        const Name& other = entry->name;
        return other.hash() != name.hash() ? other.hash() < name.hash()
                                           : compareIgnoringCase(other.spelling(), name.spelling()) < 0;
    });
}

} // namespace

Ad::Ad(std::vector<Entry> attributes) {
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    order.reserve(attributes.size());
    for (const Entry& attribute : attributes) {
        order.emplace_back(attribute->name.hash(), order.size());
    }
    std::sort(order.begin(), order.end());
    m_entries.reserve(attributes.size());
    for (const auto& [hash, index] : order) {
        if (!m_entries.empty() && m_entries.back()->name.hash() == hash) {
            set(std::move(attributes[index]));
        } else {
            m_entries.push_back(std::move(attributes[index]));
        }
    }
}

void Ad::set(Entry attribute) {
    const auto position = m_entries.begin() + (positionOf(m_entries, attribute->name) - m_entries.cbegin());
    if (position != m_entries.end() && (*position)->name == attribute->name) {
        *position = std::move(attribute);
    } else {
        m_entries.insert(position, std::move(attribute));
    }
}

void Ad::set(std::string_view name, Expression expression) {
    set(std::make_shared<const Attribute>(Attribute{Name(name), std::move(expression)}));
}

const Expression* Ad::get(const Name& name) const {
    auto entry = std::partition_point(m_entries.begin(), m_entries.end(),
                                      [&](const Entry& other) { return other->name.hash() < name.hash(); });
    for (; entry != m_entries.end() && (*entry)->name.hash() == name.hash(); ++entry) {
        if ((*entry)->name == name) {
            return &(*entry)->expression;
        }
    }
    return nullptr;
}

Binding Ad::find(const Name& name) const {
    const Expression* expression = get(name);
    return expression ? Binding(expression) : Binding();
}

} // namespace quotalab::classad
