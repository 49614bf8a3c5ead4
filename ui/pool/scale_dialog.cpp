#include "ui/pool/scale_dialog.h"

#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace quotalab {

ScaleDialog::ScaleDialog(const Scenario& scenario, QWidget* parent)
    : QDialog(parent), m_factor(new QDoubleSpinBox), m_withJobs(new QCheckBox(tr("Scale the &jobs too"))) {
    setWindowTitle(tr("Scale the pool"));
    m_factor->setRange(0.001, 10'000);
    m_factor->setDecimals(3);
    m_factor->setSingleStep(0.25);
    m_withJobs->setToolTip(tr("Their numbers, and the rates at which they arrive"));
    auto* outcome = plainLabel();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QFormLayout(this);
    layout->addRow(tr("&Multiply the machines by"), m_factor);
    layout->addRow(outcome);
    layout->addRow(m_withJobs);
    layout->addRow(plainLabel(tr("Added machines start free. Static quotas stay as they are."), Emphasis::Muted));
    layout->addRow(buttons);

    Scenario pool;
    pool.machines = scenario.machines;
    connect(m_factor, &QDoubleSpinBox::valueChanged, this, [pool, outcome](double factor) {
        Scenario scaled = pool;
        scalePool(scaled, factor);
        outcome->setText(tr("From %1 to %2.")
                             .arg(amountText(static_cast<double>(coresOf(pool))),
                                  countText(static_cast<double>(coresOf(scaled)), "core")));
    });
    m_factor->setValue(2);
    m_factor->selectAll();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ScaleDialog::applyTo(Scenario& scenario) const {
    // The jobs go first, because a plain load then follows the pool by itself.
    if (m_withJobs->isChecked()) {
        scaleLoad(scenario, m_factor->value());
    }
    scalePool(scenario, m_factor->value());
}

} // namespace quotalab
