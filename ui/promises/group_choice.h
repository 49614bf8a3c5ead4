#pragma once

#include <QComboBox>

namespace quotalab {

/// GroupChoice is a list of groups. It is as wide as their names, up to a limit, and beyond that shows a name's end,
/// which is what tells groups apart.
class GroupChoice : public QComboBox {
    Q_OBJECT
public:
    /// `widestName` is in pixels. A name that is not in the list is shown too, so that an error about it makes sense.
    void showGroup(const QString& name, int widestName);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace quotalab
