#include "ui/pictures/window_cover.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QPushButton>
#include <QSplitter>
#include <QTimer>
#include <QVBoxLayout>

#include <utility>

namespace quotalab {
namespace {

/// Puts a widget where another is, whatever manages that place.
void putInPlaceOf(QWidget& leaving, QWidget& coming) {
    QWidget* parent = leaving.parentWidget();
    const bool isShown = !leaving.isHidden();
    const QRect geometry = leaving.geometry();
    if (auto* splitter = qobject_cast<QSplitter*>(parent)) {
        splitter->replaceWidget(splitter->indexOf(&leaving), &coming);
        return;
    }
    coming.setParent(parent);
    if (parent->layout()) {
        delete parent->layout()->replaceWidget(&leaving, &coming);
    }
    coming.setGeometry(geometry);
    coming.setVisible(isShown);
}

QWidget* tabStopBefore(const QWidget& widget) {
    QWidget* before = widget.previousInFocusChain();
    while (before != &widget && !(before->focusPolicy() & Qt::TabFocus)) {
        before = before->previousInFocusChain();
    }
    return before;
}

} // namespace

WindowCover::WindowCover(QWidget& widget)
    : QWidget(widget.window()), m_widget(&widget), m_placeholder(new QWidget), m_tabbedFrom(tabStopBefore(widget)),
      m_maximumSize(widget.maximumSize()) {
    const auto* mainWindow = qobject_cast<QMainWindow*>(window());
    m_host = mainWindow && mainWindow->centralWidget() ? mainWindow->centralWidget() : window();
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFont(widget.font());
    m_placeholder->setSizePolicy(widget.sizePolicy());
    m_placeholder->setMinimumSize(widget.minimumSize());
    m_placeholder->setMaximumSize(m_maximumSize);
    putInPlaceOf(widget, *m_placeholder);

    auto* back = new QPushButton(tr("Back (Esc)"));
    connect(back, &QPushButton::clicked, this, &WindowCover::giveBack);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(back, 0, Qt::AlignLeft);
    layout->addWidget(&widget, 1);
    widget.setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
    widget.show();
    coverHost();
    show();
    (widget.focusPolicy() == Qt::NoFocus ? back : &widget)->setFocus();
    for (QWidget* watched : std::initializer_list<QWidget*>{&widget, back, m_host, m_placeholder}) {
        watched->installEventFilter(this);
    }
    // The view that owned the widget would have taken it along.
    connect(m_placeholder, &QObject::destroyed, this, &QObject::deleteLater);
}

void WindowCover::coverHost() {
    setGeometry(m_host->isWindow() ? m_host->rect() : m_host->geometry());
    raise();
}

void WindowCover::giveBack() {
    QWidget* widget = std::exchange(m_widget, nullptr);
    if (!widget || !m_placeholder) {
        return;
    }
    layout()->removeWidget(widget);
    widget->setMaximumSize(m_maximumSize);
    putInPlaceOf(*m_placeholder, *widget);
    if (m_tabbedFrom && m_tabbedFrom != widget) {
        setTabOrder(m_tabbedFrom, widget);
    }
    if (widget->isVisible()) {
        widget->setFocus();
    }
    hide();
    m_placeholder->hide();
    m_placeholder->deleteLater();
}

bool WindowCover::focusNextPrevChild(bool /*next*/) {
    // What is covered must not get the keys.
    QWidget* back = layout()->itemAt(0)->widget();
    (back->hasFocus() && m_widget ? m_widget.data() : back)->setFocus(Qt::TabFocusReason);
    return true;
}

bool WindowCover::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (!isCovering()) {
        return false;
    }
    if (watched == m_host && (type == QEvent::Resize || type == QEvent::Move)) {
        coverHost();
    } else if (watched == m_placeholder && type == QEvent::Hide && !event->spontaneous()) {
        // The layout that hides it must finish first.
        QTimer::singleShot(0, this, &WindowCover::giveBack);
    } else if ((type == QEvent::ShortcutOverride || type == QEvent::KeyPress) &&
               static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        if (type == QEvent::KeyPress) {
            giveBack();
        }
        return true;
    }
    return false;
}

} // namespace quotalab
