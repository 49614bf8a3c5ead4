#pragma once

#include "ui/templates/template_forms.h"

#include <QDialog>

class QLabel;

namespace quotalab {

class FieldEditor;

/// TemplateDialog asks a template's questions, and shows at every key the promises that the answers make, or why they
/// make no design.
class TemplateDialog : public QDialog {
    Q_OBJECT
public:
    TemplateDialog(TemplateForm form, QWidget* parent);

    /// It has a value whenever the dialog can be accepted.
    const std::optional<Scenario>& design() const { return m_design; }

private:
    /// Returns why the answers make no design, or nothing.
    QString readAnswers();
    void refresh();

    TemplateForm m_form;
    std::vector<FieldEditor*> m_editors;
    std::optional<Scenario> m_design;
    QLabel* m_outcome;
    QPushButton* m_create = nullptr;
};

} // namespace quotalab
