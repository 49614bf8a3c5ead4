#pragma once

#include "ui/document/view_id.h"

#include <QSplitter>
#include <QTimer>

class QTabWidget;

namespace quotalab {

class ViewTabs;
class Workspace;

/// SidePanels holds Problems and Why? beside the page. Each is folded away until it has something to say, or is asked
/// for.
class SidePanels : public QSplitter {
    Q_OBJECT

public:
    /// PageNeeds says what the page that is shown has use for.
    struct PageNeeds {
        bool why = false;      ///< Selecting a group opens Why?.
        bool warnings = false; ///< Problems is open even if none of them is an error.
    };

    SidePanels(Workspace& workspace, ViewTabs& views);

    void followPage(PageNeeds needs);

private:
    QTabWidget* addPanel(ViewTabs& views, ViewId id, QWidget* view, const QString& title);
    void setOpen(QTabWidget& panel, bool isOpen);
    void followSelection();
    void followProblems();

    Workspace& m_workspace;
    QTabWidget* m_problems;
    QTabWidget* m_why;
    PageNeeds m_needs;
    QTimer m_whyDelay;
    bool m_isWhyDismissed = false; ///< The user closed it, so it opens only when asked for.
};

} // namespace quotalab
