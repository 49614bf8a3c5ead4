#include "ui/promises/matrix_model.h"

#include "core/promises/promise_words.h"
#include "core/scenario/situations.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <QWidget>

namespace quotalab {

QString signOf(PromiseStatus status) {
    return QChar(status == PromiseStatus::Kept ? u'\u2713' : status == PromiseStatus::Broken ? u'\u2717' : u'\u2013');
}

MatrixModel::MatrixModel(QWidget* view) : QAbstractTableModel(view), m_view(*view) {}

void MatrixModel::setContent(Content content) {
    if (content.matrix != m_content.matrix) {
        beginResetModel();
        m_content = std::move(content);
        endResetModel();
        return;
    }
    m_content = std::move(content);
    if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

int MatrixModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_content.matrix ? 0 : static_cast<int>(m_content.matrix->promises.size());
}

int MatrixModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_content.matrix ? 0 : static_cast<int>(m_content.matrix->situations.size()) + 1;
}

const Promise& MatrixModel::promiseOf(int row) const {
    return m_content.matrix->promises[static_cast<std::size_t>(row)];
}

const PromiseCell& MatrixModel::cellAt(const QModelIndex& index) const {
    return m_content.matrix->cells[static_cast<std::size_t>(index.row())][static_cast<std::size_t>(index.column())];
}

QModelIndex MatrixModel::worstCell() const {
    QModelIndex worst;
    for (int row = 0; row < rowCount(); ++row) {
        if (const auto column = m_content.matrix->worstSituationOf(static_cast<std::size_t>(row))) {
            const QModelIndex cell = index(row, static_cast<int>(*column));
            worst = !worst.isValid() || cellAt(cell).worst.margin < cellAt(worst).worst.margin ? cell : worst;
        }
    }
    return worst;
}

QString MatrixModel::textOf(const QModelIndex& index) const {
    if (isCell(index)) {
        const Reading& reading = cellAt(index).worst;
        return (signOf(reading.status) + ' ' + toQString(marginText(promiseOf(index.row()), reading))).trimmed();
    }
    if (m_content.sizes) {
        return toQString(sizesText(*m_content.sizes, static_cast<std::size_t>(index.row())));
    }
    return m_content.awaitsSizes ? tr("trying…") : tr("not tried");
}

QString MatrixModel::headlineOf(const QModelIndex& index) const {
    const QString promise = toQString(sentenceOf(promiseOf(index.row())));
    if (!isCell(index)) {
        return tr("%1. Pool sizes at which it is kept: %2").arg(promise, textOf(index));
    }
    return tr("%1: %2 in %3")
        .arg(promise, toQString(nameOf(cellAt(index).worst.status)),
             toQString(m_content.matrix->situations[static_cast<std::size_t>(index.column())].name));
}

QString MatrixModel::detailOf(const QModelIndex& index) const {
    if (!isCell(index)) {
        return m_content.sizes ? toQString(sizesNote(*m_content.sizes)) : QString();
    }
    return toQString(describe(promiseOf(index.row()), cellAt(index)));
}

QColor MatrixModel::colourOf(PromiseStatus status) const {
    const QPalette& palette = m_view.palette();
    return !m_content.isCurrent || status == PromiseStatus::NotTested ? mutedColour(palette)
           : status == PromiseStatus::Kept                            ? goodColour(palette)
                                                                      : errorColour(palette);
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const PromiseStatus status = isCell(index) ? cellAt(index).worst.status : PromiseStatus::NotTested;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(index);
    case Qt::AccessibleTextRole:
        return headlineOf(index);
    case Qt::AccessibleDescriptionRole:
        return detailOf(index);
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    case Qt::ForegroundRole:
        return !isCell(index) && m_content.sizes && m_content.isCurrent ? QVariant() : colourOf(status);
    case Qt::BackgroundRole:
        return status == PromiseStatus::Broken ? blend(m_view.palette().color(QPalette::Base), colourOf(status), 0.14F)
                                               : QVariant();
    default:
        return {};
    }
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const auto place = static_cast<std::size_t>(section);
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount())) {
        return {};
    }
    if (orientation == Qt::Vertical) {
        const PromiseStatus status = m_content.matrix->statusOf(place);
        const QString sentence = toQString(sentenceOf(promiseOf(section)));
        const QFontMetrics metrics = m_view.fontMetrics();
        const int widest = 44 * metrics.horizontalAdvance('0');
        return role == Qt::DisplayRole   ? signOf(status) + ' ' + metrics.elidedText(sentence, Qt::ElideMiddle, widest)
               : role == Qt::ToolTipRole ? plainToolTip(sentence)
                                         : QVariant();
    }
    if (section == columnCount() - 1) {
        return role == Qt::DisplayRole ? tr("Kept at pool sizes\n(all busy)") : QVariant();
    }
    const Situation& situation = m_content.matrix->situations[place];
    return role == Qt::DisplayRole   ? toQString(situation.name).replace(':', ":\n")
           : role == Qt::ToolTipRole ? plainToolTip(toQString(describe(situation)))
                                     : QVariant();
}

} // namespace quotalab
