#include "ui/manual/manual_window.h"

#include "ui/common/look.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>

#include <algorithm>

namespace quotalab {

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), m_pages(manualPages()), m_search(new QLineEdit), m_list(new QListWidget),
      m_browser(new ManualBrowser) {
    setWindowTitle(tr("Manual – Quotalab"));
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setClearButtonEnabled(true);
    m_list->setAccessibleName(tr("Pages"));
    m_list->setWordWrap(true);
    m_list->setSpacing(2);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const ManualPage& page : m_pages) {
        m_list->addItem(page.title);
    }
    auto* back = new QPushButton(tr("Back"));
    auto* forward = new QPushButton(tr("Forward"));
    back->setShortcut(tr("Alt+Left"));
    forward->setShortcut(tr("Alt+Right"));
    back->setEnabled(false);
    forward->setEnabled(false);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(space::usual);
    grid->addWidget(back, 0, 0);
    grid->addWidget(forward, 0, 1);
    grid->addWidget(m_search, 1, 0, 1, 2);
    grid->addWidget(m_list, 2, 0, 1, 2);
    grid->addWidget(onSurface(m_browser), 0, 2, 3, 1);
    grid->setColumnStretch(2, 1);
    resize(1120, 690);

    connect(back, &QPushButton::clicked, m_browser, &QTextBrowser::backward);
    connect(forward, &QPushButton::clicked, m_browser, &QTextBrowser::forward);
    connect(m_browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(m_browser, &QTextBrowser::forwardAvailable, forward, &QWidget::setEnabled);
    connect(m_browser, &QTextBrowser::sourceChanged, this, &ManualWindow::followSource);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            m_browser->setSource(m_pages[static_cast<std::size_t>(row)].url);
            m_browser->find(m_search->text());
        }
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    new QShortcut(QKeySequence::Find, this, m_search, [this] { m_search->setFocus(); });
    new QShortcut(Qt::Key_Escape, this, this, &QWidget::close);
}

void ManualWindow::showPage(const QString& page) {
    m_search->clear();
    show();
    m_browser->setSource(QUrl("qrc:/manual/docs/" + page));
    m_browser->setFocus();
    raise();
    activateWindow();
}

void ManualWindow::followSource(const QUrl& source) {
    const auto page = std::ranges::find(m_pages, source.adjusted(QUrl::RemoveFragment), &ManualPage::url);
    const QSignalBlocker quiet(m_list);
    m_list->setCurrentRow(page == m_pages.end() ? -1 : static_cast<int>(page - m_pages.begin()));
}

void ManualWindow::search() {
    for (int row = 0; row < m_list->count(); ++row) {
        const QString& markdown = m_pages[static_cast<std::size_t>(row)].markdown;
        m_list->setRowHidden(row, !markdown.contains(m_search->text(), Qt::CaseInsensitive));
    }
    if (!m_search->text().isEmpty()) {
        m_browser->moveCursor(QTextCursor::Start);
        findNext();
    }
}

void ManualWindow::findNext() {
    if (m_browser->find(m_search->text())) {
        return;
    }
    for (int ahead = 1; ahead <= m_list->count(); ++ahead) {
        if (const int row = (m_list->currentRow() + ahead) % m_list->count(); !m_list->isRowHidden(row)) {
            m_list->setCurrentRow(row);
            m_browser->moveCursor(QTextCursor::Start);
            m_browser->find(m_search->text());
            return;
        }
    }
}

void addManualActions(QMenu& menu, QWidget& window) {
    const auto add = [&](const QString& title, const QString& page, const QKeySequence& key = {}) {
        menu.addAction(title, key, &window, [&window, page] {
            auto* manual = window.findChild<ManualWindow*>();
            (manual ? manual : new ManualWindow(&window))->showPage(page);
        });
    };
    add(QObject::tr("&Manual"), "window.md", Qt::Key_F1);
    add(QObject::tr("&Tutorial"), "tutorial.md");
    add(QObject::tr("&Writing lessons"), "lessons.md#writing-your-own");
    menu.addSeparator();
}

} // namespace quotalab
