#pragma once

#include "core/lessons/lesson_file.h"
#include "ui/document/recovery.h"

class QAction;
class QMenu;
class QWidget;

namespace quotalab {

class Workspace;
struct Example;
struct TemplateForm;

/// FileActions is the File menu: opening, saving and exporting, with the questions that go with them.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, QMenu& menu, QWidget& window);

    /// Offers to save unsaved work. False if the open scenario must stay.
    bool mayDiscard();
    /// Asks about any work that a crash left behind. True if it was opened.
    bool offerLostWork();

    /// A scenario, a lesson, or config files and ads, in place of the open scenario.
    void open(const InputFiles& files);
    void fetchFromPool();
    void openFolder();
    void askForLesson();
    void openExample(const Example& example);
    /// Asks the template's questions first.
    void openTemplate(const TemplateForm& form);
    /// Into the open scenario, unless they are a scenario or the open one is only an example.
    void bringIn(const InputFiles& files);

    void addLessonActions(QMenu& menu);

    QAction* newAction() const { return m_new; }
    QAction* openAction() const { return m_open; }
    QAction* saveAction() const { return m_save; }
    QAction* exportAction() const { return m_export; }

signals:
    /// Unsaved work has been asked about.
    void lessonOpened(const quotalab::Lesson& lesson);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void confirmTyping();
    void addOpeningActions(QMenu& menu);
    void openLesson(const InputFile& file);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void exportToFile();

    Workspace& m_workspace;
    QWidget& m_window;
    Recovery m_recovery;
    QAction* m_new = nullptr;
    QAction* m_open = nullptr;
    QAction* m_save;
    QAction* m_export;
};

} // namespace quotalab
