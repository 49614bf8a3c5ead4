#include "ui/editors/config_editor.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"
#include "ui/editors/config_highlighter.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include <algorithm>

namespace quotalab {
namespace {

constexpr int markWidth = 16;

/// Null for the text that is edited.
const ConfigFile* otherFile(const Config& config, const std::string& name) {
    for (const auto* files : {&config.earlierFiles, &config.includedFiles}) {
        if (const auto file = std::ranges::find(*files, name, &ConfigFile::name); file != files->end()) {
            return &*file;
        }
    }
    return nullptr;
}

} // namespace

ConfigEditor::ConfigEditor(Document& document, QWidget* parent)
    : QPlainTextEdit(parent), m_document(document), m_margin(new QWidget(this)),
      m_highlighter(new ConfigHighlighter(this->document(), *this)) {
    setAccessibleName(tr("Config text"));
    setPlaceholderText(tr("HTCondor settings, such as GROUP_NAMES = physics, chemistry"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setViewportMargins(markWidth + fontMetrics().horizontalAdvance("0000") + 6, 0, 0, 0);
    m_margin->installEventFilter(this);

    m_refresh.follow(document, &Document::changed);
    connect(this, &QPlainTextEdit::textChanged, this, &ConfigEditor::commit);
    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
}

void ConfigEditor::showFile(const std::string& name) {
    m_file = name;
    m_refresh.request();
}

void ConfigEditor::selectLine(int line) {
    if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid()) {
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock);
        cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        setTextCursor(cursor);
        centerCursor();
    }
}

bool ConfigEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            return false;
        }
    } else if (event->type() == QEvent::PaletteChange) {
        const QScopedValueRollback guard(m_following, true);
        m_highlighter->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

bool ConfigEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_margin && event->type() == QEvent::Paint) {
        paintMargin();
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

bool ConfigEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QPlainTextEdit::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList messages;
    for (auto [found, end] = m_problems.equal_range(cursorForPosition(help->pos()).blockNumber() + 1); found != end;
         ++found) {
        messages.append(toQString(found->second.message));
    }
    QToolTip::showText(help->globalPos(), messages.isEmpty() ? QString() : plainToolTip(messages.join("\n\n")), this);
    return true;
}

void ConfigEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(QRect(contentsRect().topLeft(), QSize(viewportMargins().left(), contentsRect().height())));
}

bool ConfigEditor::canInsertFromMimeData(const QMimeData* source) const {
    // Dropped files are for the window to open.
    return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

void ConfigEditor::paintMargin() {
    QPainter painter(m_margin);
    painter.setPen(mutedColour(palette()));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRect bounds = blockBoundingGeometry(block).translated(contentOffset()).toRect();
        if (bounds.top() > height()) {
            break;
        }
        const QRect row(0, bounds.top(), m_margin->width() - 4, fontMetrics().height());
        const int line = block.blockNumber() + 1;
        painter.drawText(row, Qt::AlignRight, QString::number(line));
        if (m_problems.contains(line)) {
            severityIcon(m_problems.lower_bound(line)->second.severity).paint(&painter, 2, row.top() + 1, 12, 12);
        }
    }
}

void ConfigEditor::follow() {
    const Config& config = m_document.scenario().config;
    const ConfigFile* other = otherFile(config, m_file);
    setReadOnly(other != nullptr);
    if (const std::string& text = other ? other->text : config.text; text != m_shownText) {
        m_shownText = text;
        m_typingLine = -1;
        const QScopedValueRollback guard(m_following, true);
        const int position = textCursor().position();
        const int scrolled = verticalScrollBar()->value();
        setPlainText(toQString(text));
        QTextCursor cursor = textCursor();
        cursor.setPosition(std::min(position, document()->characterCount() - 1));
        setTextCursor(cursor);
        verticalScrollBar()->setValue(scrolled);
    }
    markProblems();
}

void ConfigEditor::markProblems() {
    const std::string& file = isReadOnly() ? m_file : m_document.scenario().config.name;
    m_problems.clear();
    QList<QTextEdit::ExtraSelection> marks;
    for (const Diagnosis& diagnosis : m_document.diagnoses()) {
        const Problem& problem = diagnosis.problem;
        const QTextBlock block = document()->findBlockByNumber(problem.where.line - 1);
        if (problem.where.file != file || !block.isValid()) {
            continue;
        }
        if (!m_problems.contains(problem.where.line)) {
            QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
            mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            mark.format.setUnderlineColor(problem.severity == Severity::Error ? errorColour(palette())
                                                                              : warningColour(palette()));
            marks.append(mark);
        }
        m_problems.emplace(problem.where.line, problem);
    }
    setExtraSelections(marks);
    m_margin->update();
}

void ConfigEditor::commit() {
    // Highlighting counts as a change of the text too.
    if (m_following || isReadOnly() || !document()->isModified() || !isVisible()) {
        return;
    }
    // The typing on one line is one undo step.
    if (std::exchange(m_typingLine, textCursor().blockNumber()) != textCursor().blockNumber()) {
        m_typing = m_document.newGesture();
    }
    // toPlainText() would turn no-break spaces, which HTCondor does not take for spaces, into plain ones.
    const char* lineEnd = m_shownText.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    m_shownText = document()->toRawText().replace(QChar::ParagraphSeparator, lineEnd).toStdString();
    Config config = m_document.scenario().config;
    config.text = m_shownText;
    m_document.changeGroups(std::move(config), tr("typing"), m_typing);
}

} // namespace quotalab
