#include "ui/window/scenario_pages.h"

#include "ui/common/look.h"
#include "ui/document/workspace.h"
#include "ui/overview/verdict_strip.h"
#include "ui/plots/transport_bar.h"
#include "ui/window/side_panels.h"
#include "ui/window/view_tabs.h"

#include <QMenu>
#include <QStackedWidget>
#include <QTabWidget>
#include <QVBoxLayout>

namespace quotalab {

ScenarioPages::ScenarioPages(const PaneParts& parts, ModeBar& modes) : m_modes(modes), m_pages(new QStackedWidget) {
    Workspace& workspace = parts.workspace;
    parts.viewMenu.addSeparator();
    for (int mode = 0; mode < modeCount; ++mode) {
        QTabWidget* page = createPage(static_cast<Mode>(mode), parts);
        // Otherwise the largest page would set the least size of them all.
        page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_pages->addWidget(page);
    }
    m_groups = createGroupColumn(parts);
    parts.simulationMenu.addSeparator();
    m_transport = new TransportBar(workspace, parts.simulationMenu);
    m_side = new SidePanels(workspace, parts.views);
    m_verdict = new VerdictStrip(workspace);
    m_verdictSheet = onSurface(m_verdict);
    parts.views.offer(parts.viewMenu, ViewId::Why, "F4");
    parts.views.offer(parts.viewMenu, ViewId::Problems, "F8");
    parts.views.offer(parts.viewMenu, ViewId::Findings, "F9");

    auto* middle = new QWidget;
    middle->setMinimumSize(420, 240);
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_pages, 1);
    column->addWidget(m_transport);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::wide, space::usual, space::wide, 0);
    layout->setSpacing(space::usual);
    layout->addWidget(
        splitPanes("page columns", Qt::Horizontal, {{m_groups, 370, 0}, {middle, 600, 1}, {m_side, 290, 0}}), 1);
    layout->addWidget(m_verdictSheet);

    connect(&parts.views, &ViewTabs::raised, this, [this, &views = parts.views](ViewId id) {
        if (const int page = m_pages->indexOf(&views.tabsOf(id)); page >= 0 && page != m_pages->currentIndex()) {
            turnTo(static_cast<Mode>(page));
        }
    });
    connect(&modes, &ModeBar::chosen, this, &ScenarioPages::turnTo);
    connect(&workspace.document(), &Document::replaced, this, [this, &workspace] {
        // A blank design has nothing to answer yet.
        turnTo(workspace.document().origin().kind == Origin::Kind::Blank ? Mode::Groups : Mode::Overview);
    });
    turnTo(Mode::Overview);
}

void ScenarioPages::turnTo(Mode mode) {
    const auto isAnyOf = [mode](std::initializer_list<Mode> some) { return std::ranges::count(some, mode) > 0; };
    const bool hasTree = isAnyOf({Mode::Groups, Mode::Explore});
    const bool hasNoPlot = isAnyOf({Mode::Promises, Mode::Pool, Mode::Jobs, Mode::Config});
    // The arrow keys walk through the mode bar, and must go on doing so.
    const bool keepsFocus = m_modes.isAncestorOf(window()->focusWidget());
    m_modes.setCurrent(mode);
    m_groups->setVisible(hasTree);
    m_transport->setVisible(hasTree || mode == Mode::Tools);
    // The matrix of promises needs the room, and says more of an edit than a timeline would.
    m_verdict->setTimelineShown(hasNoPlot && mode != Mode::Promises);
    m_verdictSheet->setVisible(hasTree || hasNoPlot);
    // On a small screen, Explore's plots have no room for both the tree and Why?.
    const bool isWide = width() > 100 * fontMetrics().height();
    m_side->followPage({.why = isAnyOf({Mode::Overview, Mode::Groups}) || (mode == Mode::Explore && isWide),
                        .warnings = mode == Mode::Config});
    m_pages->setCurrentIndex(static_cast<int>(mode));
    setFocusProxy(mode == Mode::Groups ? m_groups
                                       : static_cast<QTabWidget*>(m_pages->currentWidget())->currentWidget());
    if (!keepsFocus && isVisible()) {
        setFocus();
    }
}

} // namespace quotalab
