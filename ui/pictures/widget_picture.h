#pragma once

#include "core/base/problem.h"

#include <QImage>
#include <QPointer>
#include <QWidget>

#include <optional>

class QToolButton;

namespace quotalab {

class WindowCover;

enum class PictureFormat { Png, Svg, Pdf, Csv };

/// Returns "png" for example.
QString suffixOf(PictureFormat format);

/// A WidgetPicture lets what a widget paints be copied, saved and made to fill the window. Its buttons show in the
/// widget's corner while the mouse is over it. It is a child of the widget, and offerAsPicture() makes one.
class WidgetPicture : public QObject {
    Q_OBJECT

public:
    explicit WidgetPicture(QWidget& widget);

    /// Returns the visible picture that has the keyboard's focus or else the largest, or null if there is none.
    static WidgetPicture* foremostIn(const QWidget& window);

    QWidget& widget() const { return m_widget; }
    /// It is false while the widget has only a message to show.
    virtual bool exists() const { return true; }
    /// Returns the figures behind it as CSV, if it has any.
    virtual std::optional<std::string> figures() const { return {}; }

    /// It has twice as many pixels each way as a screen would give it.
    QImage image();
    void copy();
    /// The file's suffix gives the format.
    Problems save(const QString& path);
    /// Asks for a file, and says so if it cannot be written. Returns its path, which is empty if nothing was saved.
    QString saveAs(PictureFormat format);

    bool fillsWindow() const;
    /// Esc ends it too.
    void setFillsWindow(bool fills);

protected:
    enum class Medium { Pixels, Vectors };

    // By default a copy is the widget as it is on screen, without its children.
    virtual QSize copySize() const { return m_widget.size(); }
    virtual void paintCopy(QPaintDevice& device, Medium medium);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showButtons();
    void tell(const QString& news);
    QByteArray fileIn(PictureFormat format);

    QWidget& m_widget;
    QPointer<QWidget> m_buttons; ///< They are made when first needed.
    QToolButton* m_fill = nullptr;
    QPointer<WindowCover> m_cover;
};

/// This is all that a widget needs to call, once.
void offerAsPicture(QWidget& widget);

} // namespace quotalab
