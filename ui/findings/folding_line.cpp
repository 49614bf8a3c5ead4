#include "ui/findings/folding_line.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QAbstractButton>
#include <QPainter>
#include <QVBoxLayout>

namespace quotalab {
namespace {

constexpr int lineIconSize = 16;

class LineHead final : public QAbstractButton {
public:
    explicit LineHead(FoldingLine::Summary summary) : m_summary(std::move(summary)) {
        setText(literalLabel(m_summary.headline));
        setAccessibleDescription(m_summary.amount + '\n' + m_summary.remedy);
        setToolTip(plainToolTip(m_summary.headline));
        setCheckable(true);
        makePaintedButton(*this, Qt::TabFocus);
    }

    QSize sizeHint() const override { return {200, fontMetrics().height() + 14}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            paintSurface(painter, rect(), palette(), true);
        } else if (underMouse()) {
            painter.fillRect(rect().adjusted(1, 1, -1, -1), hoverColour(palette()));
        }
        QRect room = rect().adjusted(space::wide, 0, -space::usual, 0);
        const int top = (height() - lineIconSize) / 2;
        m_summary.icon.paint(&painter, room.left(), top, lineIconSize, lineIconSize);
        themedIcon(isChecked() ? Icon::Unfolded : Icon::Folded, mutedColour)
            .paint(&painter, room.right() - lineIconSize, top, lineIconSize, lineIconSize);
        room.adjust(lineIconSize + space::usual, 0, -lineIconSize - space::usual, 0);

        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, m_summary.amount);
        room.setRight(room.right() - fontMetrics().horizontalAdvance(m_summary.amount) - space::wide);
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        const QString headline = painter.fontMetrics().elidedText(m_summary.headline, Qt::ElideRight, room.width());
        painter.drawText(room, Qt::AlignVCenter, headline);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(headline) + space::wide);
        if (!isChecked() && room.width() > 20 * fontMetrics().averageCharWidth()) {
            painter.setFont(font());
            painter.setPen(mutedColour(palette()));
            painter.drawText(room, Qt::AlignVCenter,
                             fontMetrics().elidedText(m_summary.remedy, Qt::ElideRight, room.width()));
        }
    }

private:
    FoldingLine::Summary m_summary;
};

} // namespace

FoldingLine::FoldingLine(const Summary& summary, std::function<QWidget*()> createBody)
    : m_head(new LineHead(summary)), m_createBody(std::move(createBody)) {
    setAccessibleName(summary.headline);
    setFocusPolicy(Qt::TabFocus);
    setFocusProxy(m_head);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_head);
    connect(m_head, &QAbstractButton::toggled, this, &FoldingLine::showBody);
    connect(m_head, &QAbstractButton::clicked, this, &FoldingLine::clicked);
}

bool FoldingLine::isUnfolded() const {
    return m_head->isChecked();
}

void FoldingLine::setUnfolded(bool isUnfolded) {
    m_head->setChecked(isUnfolded);
}

void FoldingLine::showBody(bool isShown) {
    if (!m_body) {
        m_body = m_createBody();
        m_body->setContentsMargins(space::wide + lineIconSize + space::usual, 2, space::wide, space::usual);
        layout()->addWidget(m_body);
        QWidget* previous = m_head;
        for (QAbstractButton* button : m_body->findChildren<QAbstractButton*>()) {
            setTabOrder(std::exchange(previous, button), button);
        }
    }
    m_body->setVisible(isShown);
}

void FoldingLine::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintSurface(painter, rect(), palette());
}

} // namespace quotalab
