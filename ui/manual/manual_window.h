#pragma once

#include "ui/manual/manual_browser.h"

class QLineEdit;
class QListWidget;
class QMenu;

namespace quotalab {

/// ManualWindow shows the manual beside its list of pages, which a search narrows.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// `page` is the name of a file in docs/.
    void showPage(const QString& page);

private:
    void followSource(const QUrl& source);
    void search();
    void findNext();

    std::vector<ManualPage> m_pages;
    QLineEdit* m_search;
    QListWidget* m_list;
    ManualBrowser* m_browser;
};

/// Adds the entries that open the manual, in a window that is made when it is first wanted.
void addManualActions(QMenu& menu, QWidget& window);

} // namespace quotalab
