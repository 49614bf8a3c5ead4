#include "ui/editors/config_highlighter.h"

#include "core/config/knobs.h"
#include "ui/common/theme.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QWidget>

namespace quotalab {

void ConfigHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression assignment(R"(^\s*(?:NEGOTIATOR\.)?([\w.]+)\s*@?=)",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression keyword(R"(^\s*(if|elif|else|endif|include|use|error|warning)\b(?!\s*=))",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression macroOrText(R"(\$\w*\([^()]*\)|"[^"]*")");
    if (m_content == Content::Diff) {
        highlightDiff(line);
        return;
    }
    const QPalette palette = m_view.palette();
    const auto length = static_cast<int>(line.size());
    // A "#" further on is no comment to HTCondor, so it must not look like one.
    if (line.trimmed().startsWith('#')) {
        setFormat(0, length, mutedColour(palette));
        return;
    }
    const auto mark = [this](const QRegularExpressionMatch& match, const QTextCharFormat& format) {
        setFormat(static_cast<int>(match.capturedStart()),
                  static_cast<int>(match.capturedEnd(match.lastCapturedIndex()) - match.capturedStart()), format);
    };
    QTextCharFormat format;
    for (const QRegularExpressionMatch& match : macroOrText.globalMatch(line)) {
        format.setForeground(match.captured().startsWith('$') ? warningColour(palette) : goodColour(palette));
        mark(match, format);
    }
    if (const auto match = assignment.match(line);
        match.hasMatch() && config::knobUsedBy(match.captured(1).toStdString()).knob) {
        format.setForeground(accentColour(palette));
        mark(match, format);
    }
    if (const auto match = keyword.match(line); match.hasMatch()) {
        format.clearForeground();
        format.setFontWeight(QFont::Bold);
        mark(match, format);
    }
}

void ConfigHighlighter::highlightDiff(const QString& line) {
    const QPalette palette = m_view.palette();
    setFormat(0, static_cast<int>(line.size()),
              line.startsWith('+')   ? goodColour(palette)
              : line.startsWith('-') ? errorColour(palette)
                                     : mutedColour(palette));
}

} // namespace quotalab
