#pragma once

#include "ui/hierarchy/group_edits.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace quotalab {

/// Inspector shows the settings of the selected groups. A change applies to all of them.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace, QWidget* parent = nullptr);

private:
    void addQuotaRows(QFormLayout& form);
    void addTargetRows(QFormLayout& form);
    QComboBox* addSwitchRow(QFormLayout& form, GroupSwitch which, const QString& label, const QString& help);
    void addFactorRow(QFormLayout& form);
    void applyTarget();
    void applyFactor();
    void fill();
    void fillTarget(const GroupEdits::Names& names);
    void fillQuota(const GroupEdits::Names& names);
    void fillSwitch(QComboBox& box, GroupSwitch which, const GroupEdits::Names& names);

    Workspace& m_workspace;
    GroupEdits m_edits;
    QLabel* m_title;
    QWidget* m_fields;
    QButtonGroup* m_kind;
    QDoubleSpinBox* m_quota;
    QLineEdit* m_target;
    QCheckBox* m_siblingsFill;
    QComboBox* m_surplus;
    QComboBox* m_autoregroup;
    QLineEdit* m_factor;
    Gesture m_stepping = Gesture::None;
};

} // namespace quotalab
