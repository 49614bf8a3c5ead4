#pragma once

#include <QPaintEvent>
#include <QWidget>

class QButtonGroup;
class QMenu;

namespace quotalab {

/// Each mode is one page of the window.
enum class Mode { Overview, Groups, Promises, Pool, Jobs, Explore, Config, Lessons, Tools };
inline constexpr int modeCount = static_cast<int>(Mode::Tools) + 1;

/// ModeBar is the column of icons that turns the pages.
class ModeBar : public QWidget {
    Q_OBJECT

public:
    /// The menu gets an entry with a key for each mode.
    explicit ModeBar(QMenu& menu);

    void setCurrent(Mode mode);

signals:
    void chosen(quotalab::Mode mode);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QButtonGroup* m_buttons;
};

} // namespace quotalab
