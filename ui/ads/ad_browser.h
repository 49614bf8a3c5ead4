#pragma once

#include "ui/document/job_runner.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTableView;

namespace quotalab {

class AdTableModel;
class Workspace;
struct AdSelection;

/// AdBrowser shows the slots' or the jobs' ads as the run starts, filtered by a ClassAd constraint.
class AdBrowser : public QWidget {
    Q_OBJECT
public:
    explicit AdBrowser(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void refresh();
    void present(AdSelection selection, const QString& noun);

    Workspace& m_workspace;
    QComboBox* m_side;
    QLineEdit* m_constraint;
    QLabel* m_status;
    AdTableModel* m_model;
    QTableView* m_table;
    QPlainTextEdit* m_ad;
    JobRunner m_jobs;
};

} // namespace quotalab
