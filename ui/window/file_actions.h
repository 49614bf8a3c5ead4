#pragma once

#include <QObject>

class QAction;
class QMenu;
class QWidget;

namespace quotalab {

class Workspace;

/// The File menu: opening, saving and exporting, with the questions that go with them.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Workspace& workspace, QMenu& menu, QWidget& window);

    /// Offers to save unsaved work. False if the open scenario must stay.
    bool mayDiscard();

    QAction* openAction() const { return m_open; }
    QAction* importAction() const { return m_import; }
    QAction* saveAction() const { return m_save; }
    QAction* exportAction() const { return m_export; }

private:
    void addExamples(QMenu& menu);
    void open();
    void importFiles();
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void exportToFile();

    Workspace& m_workspace;
    QWidget& m_window;
    QAction* m_open;
    QAction* m_import;
    QAction* m_save;
    QAction* m_export;
};

} // namespace quotalab
