#include "ui/pictures/widget_picture.h"

#include "core/base/files.h"
#include "ui/common/dialogs.h"
#include "ui/common/wording.h"
#include "ui/pictures/window_cover.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QToolButton>
#include <QToolTip>

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

constexpr std::array pictureFormats{PictureFormat::Png, PictureFormat::Svg, PictureFormat::Pdf, PictureFormat::Csv};

} // namespace

QString suffixOf(PictureFormat format) {
    constexpr std::array suffixes{"png", "svg", "pdf", "csv"};
    static_assert(suffixes.size() == pictureFormats.size());
    return suffixes.at(static_cast<std::size_t>(format));
}

void offerAsPicture(QWidget& widget) {
    new WidgetPicture(widget);
}

WidgetPicture::WidgetPicture(QWidget& widget) : QObject(&widget), m_widget(widget) {
    widget.installEventFilter(this);
}

WidgetPicture* WidgetPicture::foremostIn(const QWidget& window) {
    const auto rankOf = [](const WidgetPicture& picture) {
        const QWidget& widget = picture.widget();
        return std::tuple(picture.fillsWindow(), widget.hasFocus(), widget.width() * widget.height());
    };
    WidgetPicture* foremost = nullptr;
    for (WidgetPicture* picture : window.findChildren<WidgetPicture*>()) {
        if (picture->widget().isVisible() && (picture->exists() || picture->fillsWindow()) &&
            (!foremost || rankOf(*picture) > rankOf(*foremost))) {
            foremost = picture;
        }
    }
    return foremost;
}

void WidgetPicture::paintCopy(QPaintDevice& device, Medium /*medium*/) {
    QPainter painter(&device);
    painter.fillRect(m_widget.rect(), m_widget.palette().base());
    m_widget.render(&painter, {}, {}, {});
}

QImage WidgetPicture::image() {
    QImage image(copySize() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    paintCopy(image, Medium::Pixels);
    image.setDevicePixelRatio(1);
    return image;
}

void WidgetPicture::copy() {
    QApplication::clipboard()->setImage(image());
}

QByteArray WidgetPicture::fileIn(PictureFormat format) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Png) {
        image().save(&buffer, "PNG");
    } else if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(copySize());
        svg.setViewBox(QRect({}, copySize()));
        svg.setResolution(m_widget.logicalDpiX());
        svg.setTitle("Quotalab");
        paintCopy(svg, Medium::Vectors);
    } else if (format == PictureFormat::Pdf) {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(m_widget.logicalDpiX());
        pdf.setPageSize(
            QPageSize(QSizeF(copySize()) / m_widget.logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintCopy(pdf, Medium::Vectors);
    } else {
        buffer.write(QByteArray::fromStdString(figures().value_or("")));
    }
    return buffer.data();
}

Problems WidgetPicture::save(const QString& path) {
    const auto* format = std::ranges::find(pictureFormats, QFileInfo(path).suffix().toLower(), suffixOf);
    const auto refusal = [&](const std::string& why) {
        return Problems{{Severity::Error, "unknown-format", {path.toStdString()}, why}};
    };
    if (format == pictureFormats.end()) {
        return refusal("A picture is saved as .png, .svg or .pdf, and a plot's figures as .csv.");
    }
    if (*format == PictureFormat::Csv && !figures()) {
        return refusal("Only a plot has figures to save as .csv.");
    }
    return writeFile(path.toStdString(), fileIn(*format).toStdString());
}

QString WidgetPicture::saveAs(PictureFormat format) {
    const QPointer<WidgetPicture> self = this;
    QString path =
        askSavePath(m_widget.window(), tr("Save the picture"), "picture." + suffixOf(format), suffixOf(format));
    // The picture may have gone while the dialog was open.
    if (path.isEmpty() || !self || !exists()) {
        return {};
    }
    if (const Problems problems = save(path); hasErrors(problems)) {
        showFailure(m_widget.window(), tr("It was not saved."), problems);
        return {};
    }
    return path;
}

bool WidgetPicture::fillsWindow() const {
    return m_cover && m_cover->isCovering();
}

void WidgetPicture::setFillsWindow(bool fills) {
    if (fills && !fillsWindow() && !m_widget.isWindow()) {
        m_cover = new WindowCover(m_widget);
    } else if (!fills && m_cover) {
        m_cover->giveBack();
    }
}

void WidgetPicture::tell(const QString& news) {
    QToolTip::showText(QCursor::pos(), plainToolTip(news));
}

void WidgetPicture::showButtons() {
    if (!m_buttons) {
        m_buttons = new QWidget(&m_widget);
        m_buttons->setCursor(Qt::ArrowCursor);
        auto* row = new QHBoxLayout(m_buttons);
        row->setContentsMargins({});
        row->setSpacing(2);
        const auto addButton = [&](const QString& label, const QString& help) {
            auto* button = new QToolButton;
            button->setText(label);
            button->setToolTip(help);
            button->setAccessibleName(help);
            // The keyboard reaches the same commands through the menus.
            button->setFocusPolicy(Qt::NoFocus);
            row->addWidget(button);
            return button;
        };
        connect(addButton(tr("Copy"), tr("Copy the picture")), &QToolButton::clicked, this, [this] {
            copy();
            tell(tr("The picture is on the clipboard."));
        });
        connect(addButton(tr("Save…"), tr("Save the picture as PNG, or as SVG or PDF if its name ends so")),
                &QToolButton::clicked, this, [this] {
                    if (const QString path = saveAs(PictureFormat::Png); !path.isEmpty()) {
                        tell(tr("Saved %1.").arg(path));
                    }
                });
        m_fill = addButton(tr("Enlarge"), tr("Fill the window with the picture"));
        connect(m_fill, &QToolButton::clicked, this, [this] { setFillsWindow(true); });
    }
    m_fill->setVisible(!fillsWindow());
    m_buttons->adjustSize();
    m_buttons->move(m_widget.width() - m_buttons->width() - 2, 2);
    m_buttons->raise();
    m_buttons->show();
}

bool WidgetPicture::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Enter && exists()) {
        showButtons();
    } else if (m_buttons && (type == QEvent::Leave || type == QEvent::Resize || type == QEvent::Hide)) {
        m_buttons->hide();
    }
    return false;
}

} // namespace quotalab
