#include "ui/editors/config_editor.h"

#include "ui/common/wording.h"
#include "ui/document/document.h"

#include <QFontDatabase>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

namespace quotalab {

ConfigEditor::ConfigEditor(Document& document, QWidget* parent) : QPlainTextEdit(parent), m_document(document) {
    setAccessibleName(tr("Config text"));
    setPlaceholderText(tr("HTCondor settings, such as GROUP_NAMES = physics, chemistry"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    connect(&document, &Document::changed, this, &ConfigEditor::follow);
    connect(this, &QPlainTextEdit::textChanged, this, &ConfigEditor::commit);
    follow();
}

bool ConfigEditor::showLocation(const Location& where) {
    const QTextBlock line = document()->findBlockByNumber(where.line - 1);
    if (where.file != m_document.scenario().config.name || !line.isValid()) {
        return false;
    }
    QTextCursor cursor(line);
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    return true;
}

bool ConfigEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            return false;
        }
    }
    return QPlainTextEdit::event(event);
}

void ConfigEditor::follow() {
    const std::string& text = m_document.scenario().config.text;
    if (text == m_shownText) {
        return;
    }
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

void ConfigEditor::commit() {
    if (m_following) {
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
    m_document.change(&Scenario::config, std::move(config), tr("typing"), m_typing);
}

} // namespace quotalab
