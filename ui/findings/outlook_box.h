#pragma once

#include "ui/document/job_runner.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace quotalab {

class Workspace;

/// OutlookBox takes a user's name or a job's id, and says what holds those jobs back and when they will start.
class OutlookBox : public QWidget {
    Q_OBJECT

public:
    explicit OutlookBox(Workspace& workspace, QWidget* parent = nullptr);

private:
    void ask();
    void say(const QString& text);

    Workspace& m_workspace;
    QLineEdit* m_subject;
    QLabel* m_answer;
    JobRunner m_jobs;
};

} // namespace quotalab
