#pragma once

#include "core/fetch/fetch.h"
#include "ui/document/job_runner.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace quotalab {

/// FetchDialog takes a snapshot of a running pool. It stays open after a failure, so that the user can try again.
class FetchDialog : public QDialog {
    Q_OBJECT
public:
    explicit FetchDialog(QWidget* parent);

    /// Call this once, after it was accepted.
    Outcome<Import> takeImport() { return std::move(m_import); }

public slots:
    /// While tools run, it only stops them.
    void reject() override;

private:
    QWidget* makeFields();
    void chooseConfig();
    void start();
    void finish(Outcome<Import> import);
    void showBusy();
    void say(const QString& text, bool isFailure = false);

    QLineEdit* m_pool;
    QSpinBox* m_hours;
    QCheckBox* m_ownConfig;
    QCheckBox* m_anonymise;
    QWidget* m_fields;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_fetch = nullptr;
    QPushButton* m_cancel = nullptr;
    QStringList m_configFiles;
    Outcome<Import> m_import;
    JobRunner m_jobs;
};

} // namespace quotalab
