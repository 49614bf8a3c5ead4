#pragma once

#include <QPaintEvent>
#include <QWidget>

class QAction;
class QBoxLayout;
class QLabel;
class QToolButton;

namespace quotalab {

class FileActions;
class RunControls;
class Workspace;

/// HeaderBar is the line above every page. It says what is being simulated, and has the actions that are used most.
class HeaderBar : public QWidget {
    Q_OBJECT

public:
    HeaderBar(Workspace& workspace, const FileActions& files, const RunControls& run,
              const QList<QAction*>& undoAndRedo);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addFacts(QBoxLayout& line, const RunControls& run);
    void addMainActions(QBoxLayout& line, const FileActions& files, const RunControls& run);
    void showFacts();
    void showProblems();

    Workspace& m_workspace;
    QLabel* m_name;
    QToolButton* m_size;
    QToolButton* m_version;
    QToolButton* m_problems;
};

/// Returns the name of the document's file or, without one, its title.
QString documentName(Workspace& workspace);

} // namespace quotalab
