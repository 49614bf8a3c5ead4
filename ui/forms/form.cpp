#include "ui/forms/form.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"

#include <QGridLayout>
#include <QLabel>
#include <QLayoutItem>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace quotalab {

Form::Form(Document& document, std::vector<Field> fields, Count count)
    : m_document(document), m_count(std::move(count)), m_grid(new QGridLayout), m_fault(plainLabel()) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(2, 2, 4, 2);
    column->addLayout(m_grid, 1);
    m_grid->setSpacing(4);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnStretch(3, 1);
    for (Field& field : fields) {
        auto* editor = new FieldEditor(field, *content);
        const bool isSetting = field.look.shape == FieldShape::Setting;
        QWidget* label = isSetting ? new QWidget(content) : new QLabel(field.look.label, content);
        if (isSetting) {
            layOutSetting(*label, field.look.help, field.look.label, &editor->widget());
            // These line up with the knobs' rows around them.
            column->setContentsMargins({});
            m_grid->setSpacing(0);
        } else {
            label->setToolTip(plainToolTip(field.look.help));
            editor->widget().setToolTip(label->toolTip());
        }
        m_rows.push_back({std::move(field), label, editor});
    }
    for (const Row& row : m_rows) {
        connect(row.editor, &FieldEditor::typed, this, [this, &row] {
            m_typedIn = &row;
            m_pause.start();
        });
        connect(row.editor, &FieldEditor::finished, this, [this, &row] { commit(row); });
        connect(row.editor, &FieldEditor::abandoned, this, &Form::refresh);
    }
    // A check copies the whole scenario, which on a real site takes longer than a key stroke should.
    constexpr int pauseMilliseconds = 120;
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, [this] { check(*m_typedIn); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_count ? scrolled(content) : content, 1);
    layout->addWidget(m_fault);
    m_fault->setAccessibleName(tr("Fault"));
    m_refresh.follow(document, &Document::changed);
}

void Form::showEntry(std::size_t entry) {
    if (std::exchange(m_entry, entry) != entry) {
        m_refresh.request();
    }
}

bool Form::hasEntry() const {
    return !m_count || m_entry < m_count(m_document.scenario());
}

void Form::refresh() {
    showFault(nullptr, {});
    std::vector<bool> relevant;
    for (const Row& row : m_rows) {
        relevant.push_back(hasEntry() &&
                           (!row.field.isRelevant || row.field.isRelevant(m_document.scenario(), m_entry)));
        if (relevant.back() && &row != m_beingWritten) {
            showValue(row);
        } else {
            row.editor->accept();
        }
    }
    if (std::exchange(m_relevant, relevant) != relevant) {
        layOut(relevant);
    }
}

void Form::showValue(const Row& row) {
    const Scenario& scenario = m_document.scenario();
    row.editor->show(row.field.text(scenario, m_entry),
                     row.field.choices ? row.field.choices(scenario, m_entry) : QStringList());
}

void Form::layOut(const std::vector<bool>& relevant) {
    while (const QLayoutItem* item = m_grid->takeAt(0)) {
        delete item;
    }
    for (int line = 0; line < m_grid->rowCount(); ++line) {
        m_grid->setRowStretch(line, 0);
    }
    int halves = 0;
    bool stretches = false;
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const auto& [field, label, editor] = m_rows[index];
        label->setVisible(relevant[index]);
        editor->widget().setVisible(relevant[index]);
        if (!relevant[index]) {
            continue;
        }
        const bool isHalf = field.look.shape == FieldShape::Half || field.look.shape == FieldShape::FirstHalf;
        const bool isTall = field.look.shape == FieldShape::Lines;
        halves += field.look.shape == FieldShape::Half ? 0 : halves % 2;
        if (field.look.shape == FieldShape::Setting) {
            m_grid->addWidget(label, halves / 2, 0, 1, 4);
        } else {
            m_grid->addWidget(label, halves / 2, 2 * (halves % 2), isTall ? Qt::AlignTop : Qt::Alignment());
            m_grid->addWidget(&editor->widget(), halves / 2, 2 * (halves % 2) + 1, 1, isHalf ? 1 : 3);
        }
        m_grid->setRowStretch(halves / 2, isTall ? 1 : 0);
        stretches |= isTall;
        halves += isHalf ? 1 : 2;
    }
    m_grid->setRowStretch((halves + 1) / 2, stretches ? 0 : 1);
}

std::optional<Draft> Form::check(const Row& row) {
    if (!row.editor->isEdited() || !hasEntry()) {
        if (m_faulty == &row) {
            showFault(nullptr, {});
        }
        return std::nullopt;
    }
    Draft draft{m_document.scenario(), m_entry};
    QString fault = row.field.apply(draft, row.editor->text());
    if (fault.isEmpty()) {
        fault = faultOf(draft, m_document.scenario());
    }
    showFault(fault.isEmpty() ? nullptr : &row, fault);
    return fault.isEmpty() ? std::optional(std::move(draft)) : std::nullopt;
}

void Form::commit(const Row& row) {
    std::optional<Draft> draft = check(row);
    if (!draft) {
        return;
    }
    row.editor->accept();
    const QScopedValueRollback writing(m_beingWritten, row.field.look.shape == FieldShape::Lines ? &row : nullptr);
    const bool moved = std::exchange(m_entry, draft->entry) != draft->entry;
    const QString step = row.field.look.label.toLower();
    if (draft->scenario.config == m_document.scenario().config) {
        m_document.changeAll(std::move(draft->scenario), step);
    } else {
        m_document.changeGroups(std::move(draft->scenario), step);
    }
    m_refresh.request();
    if (moved) {
        emit entryMoved(m_entry);
    }
}

void Form::showFault(const Row* row, const QString& fault) {
    if (m_faulty) {
        m_faulty->editor->markFaulty(false);
    }
    m_faulty = row;
    m_fault->setVisible(row != nullptr);
    if (row) {
        row->editor->markFaulty(true);
        m_fault->setText(row->field.look.label + ": " + fault);
        tint(*m_fault, errorColour(palette()));
    }
}

} // namespace quotalab
