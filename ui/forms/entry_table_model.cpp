#include "ui/forms/entry_table_model.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"

#include <QApplication>
#include <QRegularExpression>

#include <algorithm>

namespace quotalab {
namespace {

constexpr qsizetype mostPastedRows = 10'000;

} // namespace

EntryTableModel::EntryTableModel(Document& document, const EntryKind& kind, QObject* parent)
    : QAbstractTableModel(parent), m_document(document), m_count(kind.count), m_line(kind.line), m_append(kind.append) {
    std::ranges::copy_if(kind.fields, std::back_inserter(m_columns),
                         [](const Field& field) { return field.look.shape == FieldShape::Column; });
    connect(&document, &Document::changed, this, &EntryTableModel::follow);
    follow();
}

void EntryTableModel::follow() {
    const int entries = static_cast<int>(m_count(m_document.scenario()));
    // The blank row becomes the first new entry, so that the cell in which the user typed stays the current one.
    if (entries + 1 > m_rows) {
        beginInsertRows({}, m_rows, entries);
        m_rows = entries + 1;
        endInsertRows();
    }
    m_entries = entries;
    if (entries + 1 < m_rows) {
        beginRemoveRows({}, entries + 1, m_rows - 1);
        m_rows = entries + 1;
        endRemoveRows();
    }
    emit dataChanged(index(0, 0), index(m_entries, columnCount() - 1));
}

int EntryTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

bool EntryTableModel::hasValue(const Scenario& scenario, int row, int column) const {
    const auto entry = static_cast<std::size_t>(row);
    return entry < m_count(scenario) && (!fieldAt(column).isRelevant || fieldAt(column).isRelevant(scenario, entry));
}

QVariant EntryTableModel::data(const QModelIndex& index, int role) const {
    const Scenario& scenario = m_document.scenario();
    const auto entry = static_cast<std::size_t>(index.row());
    if (!index.isValid() || index.row() >= m_entries || !hasValue(scenario, index.row(), index.column())) {
        const bool invites = index.row() == m_entries && index.column() == 0;
        return invites && role == Qt::DisplayRole      ? QVariant(tr("Type or paste to add"))
               : invites && role == Qt::ForegroundRole ? QVariant(mutedColour(QApplication::palette()))
                                                       : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return fieldAt(index.column()).text(scenario, entry);
    case Qt::DecorationRole:
        return index.column() == 0 ? QVariant(m_line(scenario, entry).colour) : QVariant();
    case Qt::ToolTipRole: {
        const EntryLine line = m_line(scenario, entry);
        return plainToolTip(line.title + ": " + line.detail);
    }
    default:
        return {};
    }
}

QVariant EntryTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount()) {
        return {};
    }
    const FieldLook& look = fieldAt(section).look;
    return role == Qt::DisplayRole   ? QVariant(look.label)
           : role == Qt::ToolTipRole ? QVariant(plainToolTip(look.help))
                                     : QVariant();
}

Qt::ItemFlags EntryTableModel::flags(const QModelIndex& index) const {
    const bool isEditable =
        index.isValid() && (index.row() == m_entries || hasValue(m_document.scenario(), index.row(), index.column()));
    return QAbstractTableModel::flags(index) | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QStringList EntryTableModel::choicesFor(const QModelIndex& index) const {
    const Field& field = fieldAt(index.column());
    return field.choices ? field.choices(m_document.scenario(), static_cast<std::size_t>(index.row())) : QStringList();
}

bool EntryTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::EditRole || value.toString() == data(index, role).toString()) {
        return false;
    }
    return edit({{index.row(), index.column(), value.toString()}}, fieldAt(index.column()).look.label.toLower());
}

QString EntryTableModel::apply(Draft& draft, const CellEdit& edit) const {
    const Field& field = fieldAt(edit.column);
    draft.entry = static_cast<std::size_t>(edit.row);
    QString text = edit.text.trimmed();
    if (!hasValue(draft.scenario, edit.row, edit.column)) {
        return text.isEmpty() ? QString() : tr("It does not apply to this row.");
    }
    // Typing a value again would mark it as the user's own, and a long list shows only its length.
    if (text == field.text(draft.scenario, draft.entry)) {
        return {};
    }
    if (field.choices && !field.takesOtherText && !text.isEmpty()) {
        const QStringList choices = field.choices(draft.scenario, draft.entry);
        const QStringList meant = choices.filter(
            QRegularExpression('^' + QRegularExpression::escape(text), QRegularExpression::CaseInsensitiveOption));
        if (meant.size() != 1) {
            return tr("Type one of these: %1.").arg(choices.join(", "));
        }
        text = meant.front();
    } else if (field.choices && !field.takesOtherText) {
        return {};
    }
    return field.apply(draft, text);
}

bool EntryTableModel::edit(const std::vector<CellEdit>& edits, const QString& step) {
    Draft draft{m_document.scenario()};
    QString fault;
    for (auto each = edits.begin(); each != edits.end() && fault.isEmpty(); ++each) {
        while (m_count(draft.scenario) <= static_cast<std::size_t>(each->row)) {
            m_append(draft);
        }
        fault = apply(draft, *each);
        // Among pasted cells, an empty one leaves a value that cannot be empty as it is.
        if (edits.size() > 1 && each->text.trimmed().isEmpty()) {
            fault.clear();
        } else if (!fault.isEmpty() && edits.size() > 1) {
            fault = tr("Nothing was pasted. Row %1 has \"%2\" for %3. %4")
                        .arg(QString::number(each->row - edits.front().row + 1), each->text.left(40),
                             fieldAt(each->column).look.label, fault);
        }
    }
    if (fault.isEmpty()) {
        fault = faultOf(draft, m_document.scenario());
    }
    if (fault.isEmpty()) {
        m_document.changeAll(std::move(draft.scenario), step);
    }
    const bool namesColumn = !fault.isEmpty() && edits.size() == 1;
    emit judged(namesColumn ? fieldAt(edits.front().column).look.label + ": " + fault : fault);
    return fault.isEmpty();
}

/// It is empty unless every cell is a column's name.
std::vector<int> EntryTableModel::columnsNamedBy(const QStringList& cells) const {
    std::vector<int> columns;
    for (const QString& cell : cells) {
        const auto named = std::ranges::find_if(m_columns, [&](const Field& field) {
            return field.look.label.compare(cell.trimmed(), Qt::CaseInsensitive) == 0;
        });
        if (named == m_columns.end()) {
            return {};
        }
        columns.push_back(static_cast<int>(named - m_columns.begin()));
    }
    return columns;
}

void EntryTableModel::paste(const QString& text, const QModelIndexList& cells) {
    QStringList lines = text.split(QRegularExpression("[\r\n\\x{FEFF}]+"));
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    if (lines.isEmpty() || cells.isEmpty()) {
        return;
    }
    if (lines.size() > mostPastedRows) {
        emit judged(tr("Nothing was pasted. At most %1 rows can be at a time.").arg(amountText(mostPastedRows)));
        return;
    }
    std::vector<CellEdit> edits;
    if (lines.size() == 1 && !lines.front().contains('\t')) {
        for (const QModelIndex& cell : cells) {
            // Selecting a whole column takes in the blank row, which is not meant to become an entry.
            if (cells.size() == 1 || hasValue(m_document.scenario(), cell.row(), cell.column())) {
                edits.push_back({cell.row(), cell.column(), lines.front()});
            }
        }
        edit(edits, tr("pasting"));
        return;
    }
    const QModelIndex corner = *std::min_element(cells.begin(), cells.end());
    std::vector<int> columns = lines.size() > 1 ? columnsNamedBy(lines.front().split('\t')) : std::vector<int>();
    if (!columns.empty()) {
        lines.removeFirst();
    }
    for (int column = columns.empty() ? corner.column() : columnCount(); column < columnCount(); ++column) {
        columns.push_back(column);
    }
    for (int line = 0; line < lines.size(); ++line) {
        QStringList values = lines[line].split('\t');
        while (values.size() > std::ssize(columns) && values.back().trimmed().isEmpty()) {
            values.removeLast();
        }
        if (values.size() > std::ssize(columns)) {
            emit judged(tr("Nothing was pasted. Row %1 has %2 cells, and there is room for %3.")
                            .arg(line + 1)
                            .arg(values.size())
                            .arg(columns.size()));
            return;
        }
        const auto first = std::ssize(edits);
        for (qsizetype cell = 0; cell < values.size(); ++cell) {
            edits.push_back({corner.row() + line, columns[static_cast<std::size_t>(cell)], values[cell]});
        }
        // A column may apply only because of one to its left.
        std::ranges::sort(edits.begin() + first, edits.end(), {}, &CellEdit::column);
    }
    edit(edits, tr("pasting"));
}

QString EntryTableModel::textOf(QModelIndexList cells) const {
    std::sort(cells.begin(), cells.end());
    QString text;
    for (qsizetype index = 0; index < cells.size() && cells[index].row() < m_entries; ++index) {
        text += index == 0 ? "" : cells[index].row() == cells[index - 1].row() ? "\t" : "\n";
        text += data(cells[index], Qt::EditRole).toString();
    }
    return text;
}

} // namespace quotalab
