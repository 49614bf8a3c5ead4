#pragma once

#include "core/config/knobs.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace quotalab {

class Document;

/// KnobRow is one knob in the form: its help, its name, a field for its value, and any problem with it.
class KnobRow : public QWidget {
    Q_OBJECT

public:
    /// `name` is the knob's own, or has the part that varies filled in.
    KnobRow(Document& document, const config::Knob& knob, std::string name);

    const std::string& name() const { return m_name; }
    bool mentions(const QString& text) const;
    void showValue();

private:
    void commit(const QString& value);

    Document& m_document;
    const config::Knob& m_knob;
    std::string m_name;
    QComboBox* m_choice = nullptr; ///< For a boolean.
    QLineEdit* m_text = nullptr;   ///< For any other.
    QLabel* m_problem;
};

} // namespace quotalab
