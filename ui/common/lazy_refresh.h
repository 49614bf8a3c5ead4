#pragma once

#include <QEvent>
#include <QWidget>

#include <functional>

namespace quotalab {

/// LazyRefresh keeps a view up to date only while it is on screen, so that hidden tabs cost an edit nothing. It is a
/// member of the view, which refreshes first when it is first shown.
class LazyRefresh : public QObject {
public:
    LazyRefresh(QWidget& view, std::function<void()> refresh) : m_view(view), m_refresh(std::move(refresh)) {
        view.installEventFilter(this);
    }

    template <typename Sender, typename Signal>
    void follow(const Sender& sender, Signal signal) {
        connect(&sender, signal, this, [this] { request(); });
    }

    void request() {
        m_isDue = !m_view.isVisible();
        if (!m_isDue) {
            m_refresh();
        }
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange ||
            (event->type() == QEvent::Show && m_isDue)) {
            request();
        }
        return false;
    }

private:
    QWidget& m_view;
    std::function<void()> m_refresh;
    bool m_isDue = true;
};

} // namespace quotalab
