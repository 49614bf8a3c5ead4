#pragma once

#include "core/scenario/scenario.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;

namespace quotalab {

/// ScaleDialog asks by how much to scale the pool, and whether the jobs go along.
class ScaleDialog : public QDialog {
    Q_OBJECT
public:
    ScaleDialog(const Scenario& scenario, QWidget* parent);

    void applyTo(Scenario& scenario) const;

private:
    QDoubleSpinBox* m_factor;
    QCheckBox* m_withJobs;
};

} // namespace quotalab
