#pragma once

#include "core/config/policies.h"
#include "ui/common/lazy_refresh.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QVBoxLayout;

namespace quotalab {

class KnobRow;
class Workspace;

/// SettingsForm shows the pool-wide knobs, from the table of knobs, with the timing, the negotiators and the version.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Part {
        QLabel* heading;
        std::vector<QWidget*> rows{};
    };

    void build();
    void addHeading(const QString& text);
    /// Puts the row under the last heading.
    void place(QWidget* row);
    void addRow(const QString& help, const QString& detail, QWidget* field);
    void addPolicyRow(const config::PolicyChoice& choice);
    void addNewLimitRow();
    void addRowsForNewLimits();
    void refresh();
    void filter(const QString& text);

    Workspace& m_workspace;
    QLineEdit* m_search;
    QVBoxLayout* m_rows;
    QLabel* m_noMatch;
    QVBoxLayout* m_limitRows = nullptr;
    std::size_t m_limitPart = 0;
    std::vector<KnobRow*> m_knobRows;
    std::vector<Part> m_parts;
    std::vector<std::pair<QComboBox*, config::PolicyChoice>> m_policies;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
