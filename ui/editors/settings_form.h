#pragma once

#include "core/config/policies.h"
#include "ui/common/lazy_refresh.h"

class QComboBox;
class QLineEdit;
class QVBoxLayout;

namespace quotalab {

class KnobRow;
class Workspace;

/// SettingsForm shows the pool-wide knobs, from the table of knobs.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(Workspace& workspace, QWidget* parent = nullptr);

private:
    void build();
    void addHeading(const QString& text);
    void addRow(const QString& help, const QString& detail, QWidget* field);
    void addPolicyRow(const config::PolicyChoice& choice);
    void addLocalNameRow();
    void addNewLimitRow();
    void addRowsForNewLimits();
    void refresh();
    void filter(const QString& text);

    Workspace& m_workspace;
    QLineEdit* m_search;
    QVBoxLayout* m_rows;
    QVBoxLayout* m_limitRows = nullptr;
    QLineEdit* m_localName = nullptr;
    std::vector<KnobRow*> m_knobRows;
    std::vector<QWidget*> m_otherRows;
    std::vector<std::pair<QComboBox*, config::PolicyChoice>> m_policies;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
