#pragma once

#include <QObject>

#include <algorithm>
#include <string>
#include <vector>

namespace quotalab {

/// The groups that every view shows as selected. They are held by full name, which outlasts an edit of the tree.
class Selection : public QObject {
    Q_OBJECT
public:
    using Names = std::vector<std::string>;

    const Names& groups() const { return m_groups; }
    bool contains(const std::string& name) const { return std::ranges::find(m_groups, name) != m_groups.end(); }

    void select(Names groups) {
        if (groups != m_groups) {
            m_groups = std::move(groups);
            emit changed();
        }
    }

signals:
    void changed();

private:
    Names m_groups;
};

} // namespace quotalab
