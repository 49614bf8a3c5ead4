#include "ui/forms/entry_model.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"

#include <QPainter>
#include <QStyle>
#include <QStyleOptionViewItem>

#include <algorithm>

namespace quotalab {

EntryModel::EntryModel(const Document& document, const EntryKind& kind, QObject* parent)
    : QAbstractListModel(parent), m_document(document), m_count(kind.count), m_line(kind.line) {
    connect(&document, &Document::changed, this, &EntryModel::follow);
    follow();
}

void EntryModel::follow() {
    const int rows = static_cast<int>(m_count(m_document.scenario()));
    if (rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    } else if (rows < m_rows) {
        beginRemoveRows({}, rows, m_rows - 1);
        m_rows = rows;
        endRemoveRows();
    }
    if (m_rows > 0) {
        emit dataChanged(index(0), index(m_rows - 1));
    }
}

bool EntryModel::exists(std::size_t entry) const {
    return entry < m_count(m_document.scenario());
}

EntryLine EntryModel::lineAt(int row) const {
    const auto entry = static_cast<std::size_t>(row);
    return exists(entry) ? m_line(m_document.scenario(), entry) : EntryLine();
}

QVariant EntryModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const EntryLine line = lineAt(index.row());
    const QString text = line.title + ": " + line.detail;
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

void EntryPainter::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const EntryLine line = m_model.lineAt(index.row());
    const QFontMetrics& metrics = option.fontMetrics;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        // Faint, so that the entry's own colour still shows.
        QColor wash = option.palette.color(QPalette::Active, QPalette::Highlight);
        wash.setAlpha(option.state.testFlag(QStyle::State_HasFocus) ? 90 : 50);
        painter->fillRect(option.rect, wash);
    }
    QRect text = option.rect.adjusted(4, 2, -4, 0);
    text.setHeight(metrics.height());
    if (line.colour.isValid()) {
        painter->fillRect(text.left(), text.center().y() - 4, 10, 10, line.colour);
        text.setLeft(text.left() + 15);
    }
    const int titleRoom = std::max(text.width() / 2, text.width() - metrics.horizontalAdvance(line.detail) - 8);
    const QString title = metrics.elidedText(line.title, Qt::ElideLeft, titleRoom);
    painter->setPen(option.palette.color(QPalette::Text));
    painter->drawText(text, Qt::AlignVCenter, title);
    text.setLeft(text.left() + metrics.horizontalAdvance(title) + 8);
    painter->setPen(mutedColour(option.palette));
    painter->drawText(text, Qt::AlignVCenter | Qt::AlignRight,
                      metrics.elidedText(line.detail, Qt::ElideRight, text.width()));
    painter->restore();
}

QSize EntryPainter::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {0, option.fontMetrics.height() + 4};
}

} // namespace quotalab
