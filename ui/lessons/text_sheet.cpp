#include "ui/lessons/text_sheet.h"

#include "ui/common/theme.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QTextBlock>

namespace quotalab {
namespace {

using ParagraphStyle = Paragraph::Style;

bool isConfigLine(ParagraphStyle style) {
    return style == ParagraphStyle::Code || style == ParagraphStyle::Added || style == ParagraphStyle::Removed;
}

QColor inkOf(ParagraphStyle style, const QPalette& palette) {
    switch (style) {
    case ParagraphStyle::Caption:
        return mutedColour(palette);
    case ParagraphStyle::Figure:
        return accentColour(palette);
    case ParagraphStyle::Good:
        return goodColour(palette);
    case ParagraphStyle::Pending:
        return warningColour(palette);
    case ParagraphStyle::Harm:
        return errorColour(palette);
    default:
        return palette.color(QPalette::Text);
    }
}

QTextCharFormat lettersOf(ParagraphStyle style, double points, const QPalette& palette) {
    using enum Paragraph::Style;
    QTextCharFormat letters;
    letters.setForeground(inkOf(style, palette));
    const double scale = style == Figure ? 2.6 : style == Title ? 1.4 : style == Caption ? 0.9 : 1;
    letters.setFontPointSize(points * (isConfigLine(style) ? 0.88 : scale));
    if (isConfigLine(style)) {
        letters.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "monospace"});
    } else if (style == Strong || style == Title || style == Figure || style == Good || style == Pending) {
        letters.setFontWeight(QFont::Bold);
    }
    return letters;
}

/// Returns the scale at which figures, and config lines of a usual length, fit on one line each.
double scaleToFit(const Paragraphs& paragraphs, bool ofFigures, double points, double width, const QPalette& palette) {
    constexpr qsizetype longestUsualLine = 48;
    double scale = 1;
    for (const auto& [text, style] : paragraphs) {
        if (ofFigures ? style == ParagraphStyle::Figure : isConfigLine(style) && text.size() <= longestUsualLine) {
            const QFontMetricsF metrics(lettersOf(style, points, palette).font());
            scale = std::min(scale, width / metrics.horizontalAdvance(text + (ofFigures ? "0" : "0000")));
        }
    }
    return std::max(scale, ofFigures ? 0.5 : 0.7);
}

void writeParagraphs(QTextDocument& document, const Paragraphs& paragraphs, double points, const QPalette& palette) {
    using enum Paragraph::Style;
    const double width = document.textWidth();
    const double figureScale = scaleToFit(paragraphs, true, points, width, palette);
    const double lineScale = scaleToFit(paragraphs, false, points, width, palette);
    document.clear();
    QTextCursor cursor(&document);
    const Paragraph* previous = nullptr;
    for (const Paragraph& paragraph : paragraphs) {
        const ParagraphStyle style = paragraph.style;
        QTextBlockFormat block;
        const bool joins = !previous || (previous->style == Caption && style != Caption && style != Title) ||
                           (isConfigLine(previous->style) && isConfigLine(style));
        block.setTopMargin(joins ? 0 : points * (style == Caption || style == Bullet ? 0.8 : 0.45));
        if (style == Added || style == Removed) {
            const QColor hue = style == Added ? goodColour(palette) : errorColour(palette);
            block.setBackground(blend(palette.color(QPalette::Base), hue, 0.16F));
        }
        // A line that wraps hangs in, so that it does not read as two.
        const double hang = isConfigLine(style) ? 1.4 * points : style == Bullet ? 1.6 * points : 0;
        block.setLeftMargin(hang);
        block.setTextIndent(-hang);
        block.setTabPositions({QTextOption::Tab(hang, QTextOption::LeftTab)});
        const double scale = style == Figure ? figureScale : isConfigLine(style) ? lineScale : 1;
        const QTextCharFormat letters = lettersOf(style, scale * points, palette);
        previous ? cursor.insertBlock(block, letters) : cursor.setBlockFormat(block);
        const QString sign = style == Added ? "+ " : style == Removed ? "− " : style == Bullet ? "•\t" : "";
        cursor.insertText(sign + paragraph.text, letters);
        previous = &paragraph;
    }
}

} // namespace

TextSheet::TextSheet(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(NoFrame);
    setTabChangesFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    document()->setDocumentMargin(2);
}

void TextSheet::setParagraphs(Paragraphs paragraphs) {
    std::erase_if(paragraphs, [](const Paragraph& paragraph) { return paragraph.text.isEmpty(); });
    if (paragraphs != m_paragraphs) {
        m_paragraphs = std::move(paragraphs);
        fit();
    }
}

void TextSheet::changeEvent(QEvent* event) {
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        fit();
    }
}

void TextSheet::resizeEvent(QResizeEvent* event) {
    QTextEdit::resizeEvent(event);
    // The scroll bar's coming and going resizes only the viewport.
    if (size() != m_fittedSize) {
        fit();
    }
}

void TextSheet::fit() {
    constexpr double leastLegiblePoints = 8;
    m_fittedSize = size();
    const double usual = QFontInfo(font()).pointSizeF();
    const double least = std::min(usual, std::max(0.6 * usual, leastLegiblePoints));
    double points = usual * m_largestScale;
    QTextDocument trial;
    trial.setDefaultFont(font());
    trial.setDefaultTextOption(document()->defaultTextOption());
    trial.setDocumentMargin(document()->documentMargin());
    trial.setTextWidth(width());
    while (points > least) {
        writeParagraphs(trial, m_paragraphs, points, palette());
        if (trial.size().height() <= height()) {
            break;
        }
        points = std::max(least, 0.94 * points);
    }
    writeParagraphs(*document(), m_paragraphs, points, palette());
    moveCursor(QTextCursor::Start);
}

} // namespace quotalab
