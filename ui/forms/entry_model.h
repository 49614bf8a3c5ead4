#pragma once

#include "ui/forms/field.h"

#include <QAbstractListModel>
#include <QColor>
#include <QPainter>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

#include <functional>

namespace quotalab {

class Document;

struct EntryLine {
    QString title;
    QString detail;
    QColor colour{};
};

/// EntryKind is one of the scenario's lists, as an editor sees it.
struct EntryKind {
    std::string key; ///< In a scenario file, and so in a problem's location.
    QString title;
    QString whenEmpty;
    std::function<std::size_t(const Scenario&)> count;
    Field::Question<EntryLine> line;
    std::vector<Field> fields;
    /// It gives a sentence on the entry, which stands above its fields.
    Field::Question<QString> introduction{};
    /// A kind whose fields include columns must have this. It appends a plain entry, and leaves it in hand.
    std::function<void(Draft&)> append{};
};

/// EntryModel makes the text of a row only when it is shown, so a list of any length costs the same.
class EntryModel : public QAbstractListModel {
    Q_OBJECT
public:
    EntryModel(const Document& document, const EntryKind& kind, QObject* parent);

    /// Rows that are being removed have already left the scenario.
    bool exists(std::size_t entry) const;
    EntryLine lineAt(int row) const;
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void follow();

    const Document& m_document;
    std::function<std::size_t(const Scenario&)> m_count;
    Field::Question<EntryLine> m_line;
    int m_rows = 0;
};

class EntryPainter : public QStyledItemDelegate {
public:
    explicit EntryPainter(EntryModel& model) : QStyledItemDelegate(&model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const EntryModel& m_model;
};

} // namespace quotalab
