#pragma once

#include <QIcon>
#include <QPaintEvent>
#include <QWidget>

#include <functional>

class QAbstractButton;

namespace quotalab {

/// FoldingLine is one line on a sheet, which a click or Space unfolds into a body.
class FoldingLine : public QWidget {
    Q_OBJECT

public:
    struct Summary {
        QIcon icon;
        QString headline;
        QString amount{};
        QString remedy{}; ///< It is shown while the line is folded, if there is room.
    };

    /// The body is made when it is first needed.
    FoldingLine(const Summary& summary, std::function<QWidget*()> createBody);

    bool isUnfolded() const;
    void setUnfolded(bool isUnfolded);

signals:
    /// The user has folded or unfolded it.
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showBody(bool isShown);

    QAbstractButton* m_head;
    std::function<QWidget*()> m_createBody;
    QWidget* m_body = nullptr;
};

} // namespace quotalab
