#pragma once

#include <QPointer>
#include <QWidget>

namespace quotalab {

/// A WindowCover takes a widget out of its place, and shows it over all of its window but the menus and the status bar.
/// It gives the widget back on Esc, or when another page hides that place, and then deletes itself.
class WindowCover : public QWidget {
    Q_OBJECT

public:
    explicit WindowCover(QWidget& widget);

    bool isCovering() const { return !m_widget.isNull(); }
    void giveBack();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void coverHost();

    QPointer<QWidget> m_widget;
    QPointer<QWidget> m_host;        ///< This is what is covered.
    QPointer<QWidget> m_placeholder; ///< It keeps the widget's place in its layout.
    QPointer<QWidget> m_tabbedFrom;
    QSize m_maximumSize;
};

} // namespace quotalab
