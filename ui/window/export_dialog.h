#pragma once

#include "core/config/export.h"

#include <QDialog>

namespace quotalab {

class Verifier;

/// ExportDialog shows what an export changes and where it goes, and writes it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Export exported, const Problems& warnings, const Verifier& verifier, QWidget* parent);

    /// Where it was written, once the dialog is accepted.
    const QString& path() const { return m_path; }

private:
    void save();

    Export m_export;
    QString m_path;
};

} // namespace quotalab
