#include "ui/manual/manual_browser.h"

#include "ui/common/look.h"
#include "ui/common/theme.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>

namespace quotalab {
namespace {

constexpr int widestManualPicture = 720;

ManualPage manualPageAt(const QString& path) {
    QFile file(":/manual/" + path);
    const QString markdown = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    return {markdown.section('\n', 0, 0).remove('#').trimmed(), QUrl("qrc:/manual/" + path), markdown};
}

QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

void dressTable(QTextTable& table, const QPalette& palette) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(false);
    format.setBorder(0.5);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(lineColour(palette));
    format.setCellSpacing(0);
    format.setCellPadding(space::tight + 1);
    format.setTopMargin(space::usual);
    format.setBottomMargin(space::usual);
    table.setFormat(format);
}

} // namespace

std::vector<ManualPage> manualPages() {
    std::vector<ManualPage> pages{manualPageAt("README.md")};
    const QString contents = pages.front().markdown;
    QStringList names = QDir(":/manual/docs").entryList({"*.md"});
    // The README's table comes after its other links, and a page that it lacks comes last.
    std::ranges::stable_sort(names, {}, [&](const QString& name) {
        return static_cast<std::size_t>(contents.lastIndexOf("(docs/" + name + ")"));
    });
    for (const QString& name : names) {
        pages.push_back(manualPageAt("docs/" + name));
    }
    return pages;
}

ManualBrowser::ManualBrowser() {
    setAccessibleName(tr("The page"));
    setFrameShape(NoFrame);
    setOpenExternalLinks(true);
    setMinimumWidth(widestManualPicture + 6 * space::wide);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
        m_page = url;
        dress();
        scrollToAnchor(url.fragment());
    });
}

QVariant ManualBrowser::loadResource(int type, const QUrl& name) {
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) {
        return resource;
    }
    // Qt would shrink a screenshot without smoothing it.
    QImage picture = QImage::fromData(resource.toByteArray());
    if (picture.width() > widestManualPicture) {
        const int width = std::min(picture.width(), qRound(widestManualPicture * devicePixelRatioF()));
        picture = picture.scaledToWidth(width, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(static_cast<double>(width) / widestManualPicture);
    }
    return picture;
}

void ManualBrowser::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        dress();
    }
}

void ManualBrowser::dress() {
    QTextCursor edit(document());
    edit.beginEditBlock();
    document()->setDocumentMargin(2 * space::wide);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressTable(*table, palette());
        }
    }
    QHash<QString, int> uses;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        dressText(block);
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeLanguage) || format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(palette().window());
            format.setNonBreakableLines(false);
        } else if (format.headingLevel() > 0) {
            format.setTopMargin(block.position() == 0 ? 0 : 2 * space::wide);
            format.setBottomMargin(space::usual);
            const QString anchor = anchorOfHeading(block.text());
            const int earlier = uses[anchor]++;
            QTextCharFormat target;
            target.setAnchor(true);
            target.setAnchorNames({earlier == 0 ? anchor : anchor + '-' + QString::number(earlier)});
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(target);
        }
        cursor.setBlockFormat(format);
    }
    edit.endEditBlock();
}

void ManualBrowser::dressText(const QTextBlock& block) {
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat format = range.format;
        if (format.anchorHref().isEmpty()) {
            continue;
        }
        const QUrl target = m_page.resolved(format.anchorHref());
        if (target.scheme() == "qrc" && !QFile::exists(':' + target.path())) {
            format.setAnchor(false);
            format.clearProperty(QTextFormat::AnchorHref);
            format.setFontUnderline(false);
            format.clearForeground();
        } else {
            format.setForeground(accentColour(palette()));
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

} // namespace quotalab
