#include "ui/forms/entry_page.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/forms/entry_table.h"
#include "ui/forms/entry_table_model.h"
#include "ui/forms/form.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QItemSelectionModel>
#include <QLabel>
#include <QListView>
#include <QPushButton>
#include <QShortcut>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {

bool submit(Workspace& workspace, Draft draft, const QString& step) {
    const QString fault = faultOf(draft, workspace.document().scenario());
    if (fault.isEmpty()) {
        workspace.document().changeAll(std::move(draft.scenario), step);
    } else {
        emit workspace.refused(fault);
    }
    return fault.isEmpty();
}

EntryPage::EntryPage(Workspace& workspace, EntryKind kind, QWidget* picture)
    : m_workspace(workspace), m_model(new EntryModel(workspace.document(), kind, this)),
      m_introductionOf(std::move(kind.introduction)), m_introduction(plainLabel()),
      m_emptyNote(plainLabel(kind.whenEmpty, Emphasis::Muted)), m_buttons(new QHBoxLayout) {
    m_emptyNote->setAlignment(Qt::AlignCenter);
    m_emptyNote->setMargin(16);
    m_buttons->addStretch();
    m_introduction->setMargin(2);
    m_introduction->setHidden(!m_introductionOf);
    auto* details = new QVBoxLayout;
    details->addWidget(m_introduction);
    if (kind.append) {
        layOutAsTable(kind, picture, details);
    } else {
        layOutAsList(picture, details);
    }
    std::erase_if(kind.fields, [](const Field& field) { return field.look.shape == FieldShape::Column; });
    m_form = new Form(workspace.document(), std::move(kind.fields), kind.count);
    for (QWidget* side : std::initializer_list<QWidget*>{m_form, m_emptyNote}) {
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        details->addWidget(side, 1);
    }
    m_list->setAccessibleName(kind.title);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusProxy(m_list);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        m_form->showEntry(entry());
        followEntry();
        emit entryChanged();
    });
    const auto notePick = [this] {
        if (m_model->exists(entry())) {
            emit entryPicked();
        }
    };
    connect(m_list, &QAbstractItemView::clicked, this, notePick);
    connect(m_list, &QAbstractItemView::activated, this, notePick);
    connect(m_form, &Form::entryMoved, this, &EntryPage::setEntry);
    connect(&workspace.document(), &Document::replaced, this, [this] { setEntry(0); });
    connect(&workspace.document(), &Document::changed, this, &EntryPage::followCount);
    connect(&workspace, &Workspace::locationRequested, this, [this, start = kind.key + "["](const Location& where) {
        if (where.key.starts_with(start)) {
            setEntry(toQString(where.key.substr(start.size())).section(']', 0, 0).toULongLong());
            emit wanted();
        }
    });
    followCount();
}

void EntryPage::layOutAsList(QWidget* picture, QBoxLayout* details) {
    auto* list = new QListView;
    list->setModel(m_model);
    list->setItemDelegate(new EntryPainter(*m_model));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list = list;
    auto* left = new QVBoxLayout;
    if (picture) {
        left->addWidget(picture, 1);
    }
    left->addWidget(m_list, 1);
    left->addLayout(m_buttons);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 4, 0, 2);
    layout->setSpacing(4);
    layout->addLayout(left, 4);
    layout->addLayout(details, 5);
}

void EntryPage::layOutAsTable(const EntryKind& kind, QWidget* picture, QBoxLayout* details) {
    auto* cells = new EntryTableModel(m_workspace.document(), kind, this);
    m_list = new EntryTable(*cells);
    QLabel* fault = plainLabel();
    fault->setAccessibleName(tr("Fault"));
    fault->hide();
    connect(cells, &EntryTableModel::judged, fault, [this, fault](const QString& text) {
        fault->setText(text);
        fault->setHidden(text.isEmpty());
        tint(*fault, errorColour(palette()));
    });
    connect(&m_workspace.document(), &Document::changed, fault, &QLabel::hide);
    auto* below = new QHBoxLayout;
    below->addLayout(details, 3);
    if (picture) {
        below->addWidget(picture, 2);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->addWidget(m_list, 6);
    layout->addWidget(fault);
    layout->addLayout(m_buttons);
    layout->addLayout(below, 5);
}

QPushButton* EntryPage::addButton(const QString& label, const QString& help, Edit edit) {
    QPushButton* button = compactButton(label, help);
    m_buttons->insertWidget(m_buttons->count() - 1, button);
    connect(button, &QPushButton::clicked, this, [this, label, edit = std::move(edit)] {
        Draft draft{m_workspace.document().scenario(), entry()};
        edit(draft);
        if (const std::size_t inHand = draft.entry; submit(m_workspace, std::move(draft), label.toLower())) {
            setEntry(inHand);
        }
    });
    return button;
}

void EntryPage::offerAddition(const QString& label, const QString& help, Edit edit) {
    addButton(label, help, std::move(edit));
}

QPushButton* EntryPage::offerEdit(const QString& label, const QString& help, Edit edit) {
    m_entryButtons.push_back(addButton(label, help, std::move(edit)));
    followCount();
    return m_entryButtons.back();
}

QPushButton* EntryPage::offerRemoval(const QString& help, Edit edit) {
    QPushButton* button = offerEdit(tr("Remove"), help, std::move(edit));
    connect(new QShortcut(Qt::Key_Delete, m_list, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, button,
            &QPushButton::click);
    return button;
}

void EntryPage::addNote(QWidget* note) {
    m_buttons->addWidget(note);
}

std::size_t EntryPage::entry() const {
    return static_cast<std::size_t>(std::max(0, m_list->currentIndex().row()));
}

void EntryPage::setEntry(std::size_t entry) {
    // An empty table still has its blank row.
    const int row = std::max(0, std::min(static_cast<int>(entry), m_model->rowCount() - 1));
    m_list->setCurrentIndex(m_list->model()->index(row, std::max(0, m_list->currentIndex().column())));
}

void EntryPage::followCount() {
    const bool hasFewer = std::exchange(m_entries, m_model->rowCount()) > m_model->rowCount();
    if (!m_list->selectionModel()->hasSelection() || (hasFewer && !m_model->exists(entry()))) {
        setEntry(entry());
    }
    followEntry();
}

void EntryPage::followEntry() {
    const bool exists = m_model->exists(entry());
    m_form->setHidden(m_model->rowCount() == 0);
    m_emptyNote->setHidden(m_model->rowCount() > 0);
    for (QPushButton* button : m_entryButtons) {
        button->setEnabled(exists);
    }
    if (m_introductionOf) {
        m_introduction->setText(exists ? m_introductionOf(m_workspace.document().scenario(), entry()) : QString());
        m_introduction->setHidden(m_introduction->text().isEmpty());
    }
}

} // namespace quotalab
