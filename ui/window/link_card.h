#pragma once

#include "ui/common/icons.h"

#include <QAbstractButton>

namespace quotalab {

/// LinkCard is a wide button with an icon and a title, for the things that one can start from.
class LinkCard : public QAbstractButton {
    Q_OBJECT

public:
    LinkCard(Icon icon, const QString& title);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon m_icon;
    QString m_title;
};

} // namespace quotalab
