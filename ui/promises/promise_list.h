#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/promises/promise_row.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;
class QScrollArea;

namespace quotalab {

class Workspace;

/// PromiseList has a sentence for each promise. While there are none, it offers those that the config seems to mean.
class PromiseList : public QWidget {
    Q_OBJECT
public:
    explicit PromiseList(Workspace& workspace);

    /// Scrolls to a promise, and gives it the focus.
    void goTo(std::size_t promise);

private:
    void refresh();
    void listGroups();
    void add();

    Workspace& m_workspace;
    GroupNames m_groups;
    QWidget* m_offer;
    QBoxLayout* m_sentences;
    QScrollArea* m_area = nullptr;
    QPushButton* m_add;
    std::vector<PromiseRow*> m_rows;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
