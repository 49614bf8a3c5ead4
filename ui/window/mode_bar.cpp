#include "ui/window/mode_bar.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QMenu>
#include <QPainter>
#include <QVBoxLayout>

#include <array>

namespace quotalab {
namespace {

struct ModeLook {
    Icon icon;
    const char* title;
    const char* help;
};

/// They are in the order of Mode.
constexpr auto modeLooks = std::to_array<ModeLook>({
    {Icon::Overview, "Overview", "Whether the promises are kept, what goes wrong and what to do"},
    {Icon::Groups, "Groups", "The hierarchy and its quotas"},
    {Icon::Promises, "Promises", "What each group is owed, and a config under which it gets that"},
    {Icon::Pool, "Pool", "The machines"},
    {Icon::Jobs, "Jobs", "The workload"},
    {Icon::Explore, "Explore", "The run in plots, and its users"},
    {Icon::Config, "Config", "The pool-wide settings, and the config's text"},
    {Icon::Lessons, "Lessons", "How group quotas work, step by step"},
    {Icon::Tools, "Tools", "The accountant, the negotiator's speed and the collector's size"},
});
static_assert(modeLooks.size() == modeCount);

class ModeButton final : public QAbstractButton {
public:
    explicit ModeButton(Icon icon) : m_icon(icon) {
        setCheckable(true);
        setFont(fontOf(TextSize::Caption));
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance(text()) + 2 * space::wide,
                iconSide + fontMetrics().height() + 2 * space::usual + 2};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QColor accent = accentColour(palette());
        if (isChecked()) {
            painter.fillRect(rect(), blend(palette().color(QPalette::Base), accent, 0.12F));
            painter.fillRect(0, 0, 3, height(), accent);
        } else if (underMouse()) {
            painter.fillRect(rect(), hoverColour(palette()));
        }
        painter.setPen(isChecked() ? accent : palette().color(QPalette::Text));
        if (hasFocus()) {
            painter.drawRect(rect().adjusted(0, 0, -1, -1));
        }
        themedIcon(m_icon, isChecked() ? accentColour : mutedColour)
            .paint(&painter, (width() - iconSide) / 2, space::usual, iconSide, iconSide);
        painter.drawText(rect().adjusted(0, 0, 0, -space::usual), Qt::AlignHCenter | Qt::AlignBottom, text());
    }

private:
    static constexpr int iconSide = 24;
    Icon m_icon;
};

} // namespace

ModeBar::ModeBar(QMenu& menu) : m_buttons(new QButtonGroup(this)) {
    setAccessibleName(tr("Pages"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 1, 0);
    layout->setSpacing(0);
    for (int index = 0; index < modeCount; ++index) {
        const ModeLook& look = modeLooks.at(static_cast<std::size_t>(index));
        const auto mode = static_cast<Mode>(index);
        const QString key = QString("Ctrl+%1").arg(index + 1);
        auto* button = new ModeButton(look.icon);
        button->setText(tr(look.title));
        button->setToolTip(QString("%1 (%2)").arg(tr(look.help), key));
        m_buttons->addButton(button, index);
        if (mode == Mode::Tools) {
            layout->addStretch();
        }
        layout->addWidget(button);
        menu.addAction(themedIcon(look.icon), tr(look.title), key, this, [this, mode] { emit chosen(mode); });
    }
    connect(m_buttons, &QButtonGroup::idClicked, this, [this](int index) { emit chosen(static_cast<Mode>(index)); });
}

void ModeBar::setCurrent(Mode mode) {
    m_buttons->button(static_cast<int>(mode))->setChecked(true);
}

void ModeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(width() - 1, 0, 1, height(), lineColour(palette()));
}

} // namespace quotalab
