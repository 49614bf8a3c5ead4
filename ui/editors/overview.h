#pragma once

#include <QTextBrowser>

namespace quotalab {

class Workspace;

/// The pool and the workload in brief, after the summary of the import that gave them.
class Overview : public QTextBrowser {
    Q_OBJECT
public:
    explicit Overview(Workspace& workspace, QWidget* parent = nullptr);

private:
    void fill();

    Workspace& m_workspace;
    QString m_html;
};

} // namespace quotalab
