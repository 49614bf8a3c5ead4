#pragma once

#include "ui/forms/field.h"

#include <QObject>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace quotalab {

/// FieldEditor is the widget of a field, whichever kind it takes: a line, several lines or a list.
class FieldEditor : public QObject {
    Q_OBJECT
public:
    FieldEditor(const Field& field, QWidget& parent);

    QWidget& widget() const { return *m_widget; }
    QString text() const;
    /// Whether the user has altered the text that was shown or accepted last.
    bool isEdited() const { return text() != m_settled; }

    void show(const QString& text, const QStringList& choices);
    /// Keeps the text as the user wrote it.
    void accept() { m_settled = text(); }
    void markFaulty(bool faulty);

signals:
    void typed();
    /// The user pressed Enter, picked from the list or left the field.
    void finished();
    /// The user pressed Escape.
    void abandoned();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QComboBox* m_list = nullptr;
    QLineEdit* m_line = nullptr; ///< A list that takes other text has one too.
    QPlainTextEdit* m_lines = nullptr;
    QWidget* m_widget = nullptr;
    QString m_settled;
    QStringList m_choices;
};

} // namespace quotalab
