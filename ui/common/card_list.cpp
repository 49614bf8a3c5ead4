#include "ui/common/card_list.h"

#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace quotalab {

Card::Card(const QIcon& icon, const QString& heading) : m_layout(new QVBoxLayout(this)), m_head(new QHBoxLayout) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(heading);
    setCursor(Qt::PointingHandCursor);
    m_layout->setContentsMargins(8, 6, 8, 8);
    m_layout->setSpacing(4);

    if (!icon.isNull()) {
        auto* mark = new QLabel;
        mark->setPixmap(icon.pixmap(QSize(14, 14), devicePixelRatio()));
        mark->setAlignment(Qt::AlignTop);
        m_head->addWidget(mark);
    }
    m_head->addWidget(plainLabel(heading, Emphasis::Strong), 1);
    m_layout->addLayout(m_head);
}

void Card::add(QLabel* paragraph) {
    setAccessibleDescription(accessibleDescription() + paragraph->text() + '\n');
    paragraph->setText(wrappable(paragraph->text()));
    m_layout->addWidget(paragraph);
}

QPushButton* Card::createButton(const Button& button) {
    auto* made = new QPushButton(literalLabel(fontMetrics().elidedText(button.label, Qt::ElideRight, 210)));
    made->setAccessibleName(button.label);
    made->setAutoDefault(true);
    connect(made, &QPushButton::clicked, this, [this, act = button.act] { QTimer::singleShot(0, this, act); });
    return made;
}

void Card::addToHeading(const Button& button) {
    m_head->setAlignment(m_head->itemAt(0)->widget(), Qt::AlignVCenter);
    m_head->addWidget(createButton(button));
}

void Card::addStretch() {
    m_layout->addStretch();
}

void Card::add(const std::vector<Button>& buttons) {
    auto* row = new QHBoxLayout;
    for (const Button& button : buttons) {
        row->addWidget(createButton(button));
    }
    row->addStretch();
    m_layout->addLayout(row);
}

void Card::mousePressEvent(QMouseEvent* /*event*/) {
    emit activated();
}

void Card::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        emit activated();
    } else {
        QFrame::keyPressEvent(event);
    }
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintSurface(painter, rect(), palette(), hasFocus());
}

CardList::CardList(QWidget* parent) : QScrollArea(parent), m_layout(new QVBoxLayout) {
    auto* content = new QWidget;
    content->setLayout(m_layout);
    m_layout->setContentsMargins({});
    m_layout->setSpacing(space::tight);
    m_layout->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

bool CardList::isEmpty() const {
    return m_layout->count() == 1;
}

void CardList::clear() {
    // Or the focus would run through the cards as they go, and scroll to the last.
    if (isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) {
        setFocus();
    }
    for (QWidget* entry : widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        // It may be in the middle of the click that led here.
        entry->hide();
        entry->setParent(nullptr);
        entry->deleteLater();
    }
}

void CardList::add(QWidget* entry) {
    m_layout->insertWidget(m_layout->count() - 1, entry);
    if (hasFocus() && entry->focusPolicy() != Qt::NoFocus) {
        entry->setFocus();
    }
}

} // namespace quotalab
