#include "core/import/readings.h"

#include "core/classad/evaluate.h"
#include "core/classad/node.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Each comparison is evaluated for every slot, so their number is limited.
constexpr std::size_t mostComparisons = 100;

const std::unordered_set<classad::Name, classad::Name::Hash>& readingNames() {
    using classad::Name;
    static const std::unordered_set<Name, Name::Hash> names{
        Name("KFlops"),        Name("Mips"),         Name("LoadAvg"),
        Name("CondorLoadAvg"), Name("TotalLoadAvg"), Name("TotalCondorLoadAvg"),
        Name("KeyboardIdle"),  Name("ConsoleIdle"),  Name("CpuBusyTime"),
        Name("VirtualMemory"), Name("TotalDisk"),    Name("TotalVirtualMemory"),
        Name("SlotID"),        Name("JobStarts"),    Name("MonitorSelfAge")};
    return names;
}

bool isReading(const classad::Reference& reference) {
    return readingNames().contains(reference.name);
}

bool isComparison(const classad::Node& node) {
    if (node.kind != classad::Node::Kind::Chain) {
        return false;
    }
    const classad::Operator joiner = node.children.back().joiner;
    return joiner >= classad::Operator::Equal && joiner <= classad::Operator::GreaterOrEqual;
}

} // namespace

void Readings::collect(const classad::Node& node, Uses& uses) {
    if (!isComparison(node) && !node.isReference() && !node.children.empty()) {
        for (const classad::Node& child : node.children) {
            collect(child, uses);
        }
        return;
    }
    const classad::Expression expression(node);
    const std::vector<classad::Reference> read = classad::referencesOf(expression).attributes;
    if (isComparison(node) && !read.empty() && std::ranges::all_of(read, isReading) &&
        uses.comparisons.size() < mostComparisons) {
        uses.comparisons.try_emplace(expression.text(), expression);
        return;
    }
    for (const classad::Reference& reference : read) {
        if (isReading(reference)) {
            uses.otherwise.insert(reference.name);
        }
    }
}

void Readings::survey(Side side, const classad::Attribute& attribute) {
    const classad::References read = classad::referencesOf(attribute.expression);
    if (!read.anyAttribute && std::ranges::none_of(read.attributes, isReading)) {
        return;
    }
    Uses& uses = m_byAttribute[{side, attribute.name.spelling()}];
    if (read.anyAttribute) {
        uses.otherwise = readingNames();
    } else {
        collect(attribute.expression.root(), uses);
    }
}

void Readings::settle(const Reach& deciding) {
    for (auto& [attribute, uses] : m_byAttribute) {
        if (deciding.contains(attribute.first, classad::Name(attribute.second))) {
            m_deciding.comparisons.merge(uses.comparisons);
            m_deciding.otherwise.merge(uses.otherwise);
        }
    }
}

AttributeTexts Readings::classKeyOf(const classad::Ad& slot, AttributeTexts attributes) const {
    std::erase_if(attributes, [&](const auto& attribute) {
        const classad::Name name(attribute.first);
        return readingNames().contains(name) && !m_deciding.otherwise.contains(name) &&
               slot.get(name)->literal() != nullptr;
    });
    std::string& results = attributes[""];
    for (const auto& [text, comparison] : m_deciding.comparisons) {
        // The slot is both ads, because the comparison may be a job's.
        classad::Environment environment;
        results += classad::evaluate(comparison, &slot, &slot, environment).text();
    }
    return attributes;
}

} // namespace quotalab
