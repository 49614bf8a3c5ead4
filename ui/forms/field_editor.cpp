#include "ui/forms/field_editor.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QComboBox>
#include <QFocusEvent>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSignalBlocker>

#include <limits>

namespace quotalab {

FieldEditor::FieldEditor(const Field& field, QWidget& parent) : QObject(&parent) {
    if (field.choices) {
        m_widget = m_list = new QComboBox(&parent);
        m_list->setEditable(field.takesOtherText);
        m_list->setInsertPolicy(QComboBox::NoInsert);
        m_list->setFocusPolicy(Qt::StrongFocus);
        ignoreWheel(*m_list);
        m_line = m_list->lineEdit();
        connect(m_list, &QComboBox::activated, this, &FieldEditor::finished);
    } else if (field.look.shape == FieldShape::Lines) {
        m_widget = m_lines = new QPlainTextEdit(&parent);
        m_lines->setTabChangesFocus(true);
        m_lines->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_lines->setPlaceholderText(field.look.placeholder);
        m_lines->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_lines->setMinimumHeight(3 * m_lines->fontMetrics().height());
        connect(m_lines, &QPlainTextEdit::textChanged, this, &FieldEditor::typed);
    } else {
        m_widget = m_line = new QLineEdit(&parent);
    }
    if (m_line) {
        m_line->setMaxLength(std::numeric_limits<int>::max());
        m_line->setPlaceholderText(field.look.placeholder);
        m_line->setAcceptDrops(false);
        connect(m_line, &QLineEdit::textEdited, this, &FieldEditor::typed);
    }
    // Files that are dropped here are for the window.
    m_widget->setAcceptDrops(false);
    m_widget->setSizePolicy(QSizePolicy::Ignored, m_lines ? QSizePolicy::Ignored : QSizePolicy::Fixed);
    m_widget->setAccessibleName(field.look.label);
    m_widget->setAccessibleDescription(field.look.help);
    m_widget->installEventFilter(this);
}

QString FieldEditor::text() const {
    return m_line ? m_line->text() : m_list ? m_list->currentText() : m_lines->toPlainText();
}

void FieldEditor::show(const QString& text, const QStringList& choices) {
    const QSignalBlocker blocker(this);
    if (m_list) {
        if (std::exchange(m_choices, choices) != choices) {
            m_list->clear();
            m_list->addItems(choices);
        }
        m_list->setCurrentIndex(static_cast<int>(choices.indexOf(text)));
    }
    if (m_line && m_line->text() != text) {
        m_line->setText(text);
        m_line->setCursorPosition(m_widget->hasFocus() ? static_cast<int>(text.size()) : 0);
    } else if (m_lines && m_lines->toPlainText() != text) {
        m_lines->setPlainText(text);
    }
    accept();
}

void FieldEditor::markFaulty(bool faulty) {
    QPalette palette;
    if (faulty) {
        palette.setColor(QPalette::Text, errorColour(QApplication::palette()));
    }
    m_widget->setPalette(palette);
}

bool FieldEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // With no typing to take back, these keys are for the document.
        const auto* press = static_cast<QKeyEvent*>(event);
        return !isEdited() && (press->matches(QKeySequence::Undo) || press->matches(QKeySequence::Redo));
    }
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool leaves =
        event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason;
    if (leaves || key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit finished();
    } else if (key == Qt::Key_Escape) {
        emit abandoned();
    }
    return false;
}

} // namespace quotalab
