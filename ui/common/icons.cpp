#include "ui/common/icons.h"

#include "ui/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <array>

namespace quotalab {
namespace {

constexpr std::array iconFiles{"overview", "groups",  "promises", "pool",  "jobs",   "explore",  "config",
                               "lessons",  "tools",   "open",     "save",  "undo",   "redo",     "run",
                               "stop",     "compare", "export",   "close", "folded", "unfolded", "note",
                               "kept",     "add",     "template", "copy",  "delete"};
static_assert(iconFiles.size() == static_cast<std::size_t>(Icon::Delete) + 1);

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(Icon icon, Ink ink) : m_icon(icon), m_ink(ink) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_icon, m_ink); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString path = QString(":/icons/%1.svg").arg(iconFiles.at(static_cast<std::size_t>(m_icon)));
        const QString colour = colourIn(mode).name();
        const QString key = QString("%1 %2 %3 %4").arg(path, colour).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (QFile file(path); !size.isEmpty() && !QPixmapCache::find(key, &drawn) && file.open(QFile::ReadOnly)) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("currentColor", colour.toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QColor colourIn(QIcon::Mode mode) const {
        const QPalette palette = QApplication::palette();
        const QColor usual = m_ink ? m_ink(palette) : palette.color(QPalette::WindowText);
        return mode == QIcon::Disabled ? blend(usual, palette.color(QPalette::Window), 0.65F) : usual;
    }

    Icon m_icon;
    Ink m_ink;
};

} // namespace

QIcon themedIcon(Icon icon, Ink ink) {
    return QIcon(new ThemedIconEngine(icon, ink));
}

} // namespace quotalab
