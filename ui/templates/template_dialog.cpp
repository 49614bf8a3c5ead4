#include "ui/templates/template_dialog.h"

#include "core/promises/promise_words.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/forms/field_editor.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>

namespace quotalab {

TemplateDialog::TemplateDialog(TemplateForm form, QWidget* parent)
    : QDialog(parent), m_form(std::move(form)), m_outcome(plainLabel()) {
    setWindowTitle(m_form.title);
    auto* grid = new QGridLayout;
    for (const auto& [look, firstAnswer, answer] : m_form.questions) {
        FieldEditor* editor = m_editors.emplace_back(new FieldEditor({look, {}, {}}, *this));
        editor->show(firstAnswer, {});
        const int row = static_cast<int>(m_editors.size());
        const bool isTall = look.shape == FieldShape::Lines;
        if (isTall) {
            editor->widget().setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            editor->widget().setFixedHeight(4 * fontMetrics().lineSpacing());
        }
        grid->addWidget(new QLabel(look.label), row, 0, isTall ? Qt::AlignTop : Qt::Alignment());
        grid->addWidget(&editor->widget(), row, 1);
        QLabel* help = plainLabel(look.help, Emphasis::Muted);
        help->setAlignment(isTall ? Qt::AlignTop : Qt::AlignVCenter);
        grid->addWidget(help, row, 2);
        connect(editor, &FieldEditor::typed, this, &TemplateDialog::refresh);
    }
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(2, 3);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_create = buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
    m_outcome->setAlignment(Qt::AlignTop);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(plainLabel(m_form.introduction));
    layout->addLayout(grid);
    layout->addWidget(scrolled(m_outcome), 1);
    layout->addWidget(plainLabel(tr("The machines and jobs are made up. Change them under Pool and Jobs, or "
                                    "import your own."),
                                 Emphasis::Muted));
    layout->addWidget(buttons);
    m_create->setDefault(true);
    markAsMainAction(*m_create);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    constexpr int rowHeight = 42;
    resize(760, 300 + rowHeight * static_cast<int>(m_editors.size()));
    m_editors.front()->widget().setFocus(Qt::TabFocusReason);
    refresh();
}

QString TemplateDialog::readAnswers() {
    m_design.reset();
    for (std::size_t index = 0; index < m_editors.size(); ++index) {
        const TemplateForm::Question& question = m_form.questions[index];
        const QString fault = question.answer(m_editors[index]->text());
        m_editors[index]->markFaulty(!fault.isEmpty());
        if (!fault.isEmpty()) {
            return question.look.label + ": " + fault;
        }
    }
    auto [design, problems] = m_form.design();
    m_design = std::move(design);
    return m_design ? QString() : toQString(problems.front().message);
}

void TemplateDialog::refresh() {
    const QString fault = readAnswers();
    m_create->setEnabled(m_design.has_value());
    QStringList lines{m_design ? tr("It promises:") : fault};
    for (const Promise& promise : m_design ? m_design->promises : std::vector<Promise>()) {
        lines.append(QStringLiteral(u"\u2022  ") + toQString(sentenceOf(promise)));
    }
    m_outcome->setText(lines.join('\n'));
    tint(*m_outcome, m_design ? palette().color(QPalette::WindowText) : errorColour(palette()));
}

} // namespace quotalab
