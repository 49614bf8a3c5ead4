#pragma once

#include "ui/forms/field.h"

namespace quotalab {

/// TemplateForm has the questions of one template, and holds the answers that it was given last.
struct TemplateForm {
    struct Question {
        FieldLook look;
        QString firstAnswer;
        /// Returns why the text is no answer, or nothing.
        std::function<QString(const QString& text)> answer;
    };

    QString title;
    QString introduction;
    std::vector<Question> questions;
    std::function<Outcome<Scenario>()> design;
};

std::vector<TemplateForm> templateForms();

} // namespace quotalab
