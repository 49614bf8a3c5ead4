#pragma once

#include <QFrame>
#include <QIcon>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QScrollArea>

#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace quotalab {

/// Card is a heading with paragraphs and buttons under it. A click or Enter activates it.
class Card : public QFrame {
    Q_OBJECT

public:
    struct Button {
        QString label;
        std::function<void()> act; ///< Called from the event loop, so it may remove the card.
    };

    /// The icon may be null.
    Card(const QIcon& icon, const QString& heading);

    void add(QLabel* paragraph);
    void add(const std::vector<Button>& buttons);
    void addToHeading(const Button& button);
    /// Keeps what it has at the top, where it is made taller than it needs.
    void addStretch();

signals:
    void activated();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QPushButton* createButton(const Button& button);

    QVBoxLayout* m_layout;
    QBoxLayout* m_head;
};

class CardList : public QScrollArea {
    Q_OBJECT

public:
    explicit CardList(QWidget* parent = nullptr);

    bool isEmpty() const;
    void clear();
    /// A card, or a label.
    void add(QWidget* entry);

private:
    QVBoxLayout* m_layout;
};

} // namespace quotalab
