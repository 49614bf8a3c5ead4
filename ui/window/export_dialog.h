#pragma once

#include "core/config/export.h"
#include "core/config/roles.h"
#include "core/scenario/scenario.h"

#include <QDialog>

namespace quotalab {

class Verifier;

/// ExportDialog shows what an export changes and where it goes, and writes it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// The export must be that of the scenario's config.
    ExportDialog(const Scenario& scenario, Export exported, const Problems& warnings, const Verifier& verifier,
                 QWidget* parent);

    /// Where it was written, once the dialog is accepted.
    const QString& path() const { return m_path; }

private:
    void save();
    void saveByRole();
    void finish(const Problems& failure);

    Export m_export;
    std::vector<RoleFile> m_roleFiles;
    QString m_path;
};

} // namespace quotalab
