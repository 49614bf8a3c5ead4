#pragma once

#include "ui/common/group_colours.h"
#include "ui/runs/machine_tiles.h"

#include <QWidget>

namespace quotalab {

/// SlotPicture shows who holds each machine's cores at one moment. Where the cells would be too small to see, each
/// machine is a column, from the fullest to the emptiest.
class SlotPicture : public QWidget {
    Q_OBJECT

public:
    /// All that these point to must last until the next call.
    struct Subject {
        const ReplayFrame* frame = nullptr;
        const GroupTree* tree = nullptr;
        const Scenario* scenario = nullptr;
        std::optional<GroupColours> colours{};
    };

    SlotPicture();

    void setSubject(Subject subject);
    /// It takes the place of the picture.
    void setMessage(const QString& message);
    bool hasFrame() const { return m_subject.frame != nullptr; }

    /// Returns what the heading of each section says.
    QStringList headings() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QString nameOf(const MachineCells& machine) const;
    QString headingOf(MachineSection section) const;
    /// Returns the group that stands for a holder, which is its top group where there are too many to tell apart.
    GroupId shownAs(GroupId holder) const;
    QColor colourOf(GroupId holder) const;
    /// Returns the height that it takes from the bottom of the area.
    int paintKey(QPainter& painter, const QRect& area) const;
    void paintTiles(QPainter& painter, const MachineTiles& tiles);
    void paintColumns(QPainter& painter, MachineSection section, const QRect& area);

    Subject m_subject;
    bool m_showsTopGroups = false;
    QString m_message;
    std::vector<std::pair<QRect, const MachineCells*>> m_places; ///< These are as last painted, for the tool tips.
};

} // namespace quotalab
