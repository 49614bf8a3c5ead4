#include "ui/forms/entry_page.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/forms/form.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QItemSelectionModel>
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
    : m_workspace(workspace), m_model(new EntryModel(workspace.document(), kind, this)), m_list(new QListView),
      m_form(new Form(workspace.document(), std::move(kind.fields), kind.count)),
      m_introductionOf(std::move(kind.introduction)), m_introduction(plainLabel()),
      m_emptyNote(plainLabel(kind.whenEmpty, Emphasis::Muted)), m_buttons(new QHBoxLayout) {
    m_list->setAccessibleName(kind.title);
    m_list->setModel(m_model);
    m_list->setItemDelegate(new EntryPainter(*m_model));
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusProxy(m_list);
    m_emptyNote->setAlignment(Qt::AlignCenter);
    m_emptyNote->setMargin(16);
    m_buttons->addStretch();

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
    auto* right = new QVBoxLayout;
    right->addWidget(m_introduction);
    m_introduction->setMargin(2);
    m_introduction->setHidden(!m_introductionOf);
    for (QWidget* side : std::initializer_list<QWidget*>{m_form, m_emptyNote}) {
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        right->addWidget(side, 1);
    }
    layout->addLayout(right, 5);

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        m_form->showEntry(entry());
        introduce();
        emit entryChanged();
    });
    connect(m_list, &QListView::clicked, this, &EntryPage::entryPicked);
    connect(m_list, &QListView::activated, this, &EntryPage::entryPicked);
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
    m_list->setCurrentIndex(m_model->index(std::min(static_cast<int>(entry), m_model->rowCount() - 1)));
}

void EntryPage::followCount() {
    const bool any = m_model->rowCount() > 0;
    m_form->setHidden(!any);
    m_emptyNote->setHidden(any);
    for (QPushButton* button : m_entryButtons) {
        button->setEnabled(any);
    }
    if (!m_list->selectionModel()->hasSelection()) {
        setEntry(entry());
    }
    introduce();
}

void EntryPage::introduce() {
    if (m_introductionOf) {
        m_introduction->setText(m_model->exists(entry()) ? m_introductionOf(m_workspace.document().scenario(), entry())
                                                         : QString());
    }
}

} // namespace quotalab
