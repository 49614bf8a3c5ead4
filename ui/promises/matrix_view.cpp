#include "ui/promises/matrix_view.h"

#include "core/promises/promise_words.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/promises/matrix_model.h"
#include "ui/promises/verdict.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QProgressBar>
#include <QScrollBar>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTableView>

namespace quotalab {
namespace {

/// Frames the selected cell, because a fill would hide its verdict's colour.
class CellPainter final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem plain = option;
        plain.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
        // The view has already filled a selected cell.
        painter->fillRect(option.rect, option.palette.base());
        QStyledItemDelegate::paint(painter, plain, index);
        if (option.state.testFlag(QStyle::State_Selected)) {
            const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
            painter->save();
            painter->setPen(QPen(hasFocus ? accentColour(option.palette) : mutedColour(option.palette), 2,
                                 Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
            painter->restore();
        }
    }
};

} // namespace

MatrixView::MatrixView(Workspace& workspace)
    : m_workspace(workspace), m_summary(largeLabel({}, 1.2)), m_progress(new QProgressBar),
      m_resume(compactButton(tr("Verify"), tr("Go on with the check that was stopped"))), m_table(new QTableView),
      m_model(new MatrixModel(m_table)), m_headline(plainLabel({}, Emphasis::Strong)), m_detail(plainLabel()),
      m_note(plainLabel({}, Emphasis::Muted)) {
    setUpTable();
    m_summary->setWordWrap(false);
    m_progress->setAccessibleName(tr("Verifying"));
    m_progress->setFixedSize(220, fontMetrics().height() + 2);
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* head = new QHBoxLayout;
    head->addWidget(m_summary, 1);
    head->addWidget(m_progress);
    head->addWidget(m_resume);

    auto* explanation = new QWidget;
    auto* column = new QVBoxLayout(explanation);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_headline);
    column->addWidget(m_detail);
    column->addStretch();
    // Its size does not follow its text, or the cells would move under the mouse.
    QScrollArea* area = scrolled(explanation);
    area->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    area->setMinimumHeight(3 * fontMetrics().lineSpacing() + 4);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 0);
    layout->setSpacing(4);
    layout->addLayout(head);
    layout->addWidget(m_table, 100);
    layout->addWidget(area, 1);
    layout->addWidget(m_note);

    Verifier& verifier = workspace.verifier();
    connect(m_resume, &QPushButton::clicked, &verifier, &Verifier::resume);
    connect(&verifier.jobs(), &JobRunner::progressed, m_progress, &QProgressBar::setValue);
    m_refresh.follow(verifier, &Verifier::changed);
}

void MatrixView::setUpTable() {
    m_table->setAccessibleName(tr("Promises by situation"));
    m_table->setModel(m_model);
    m_table->setItemDelegate(new CellPainter(m_table));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setCornerButtonEnabled(false);
    m_table->setWordWrap(false);
    m_table->setMouseTracking(true);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->viewport()->installEventFilter(this);
    for (QHeaderView* header : {m_table->horizontalHeader(), m_table->verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setSectionsClickable(false);
        header->setHighlightSections(false);
    }
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);

    connect(m_table, &QTableView::entered, this, &MatrixView::explain);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &MatrixView::explain);
    connect(m_table, &QTableView::clicked, this, &MatrixView::open);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        connect(new QShortcut(key, m_table, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
                [this] { open(m_table->currentIndex()); });
    }
}

int MatrixView::neededHeight() const {
    return minimumSizeHint().height() +
           (m_table->isHidden() ? 0 : m_table->maximumHeight() - m_table->minimumSizeHint().height());
}

bool MatrixView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave) {
        explain(m_table->currentIndex());
    } else if (event->type() == QEvent::Resize) {
        fitTable();
    }
    return false;
}

void MatrixView::refresh() {
    Verifier& verifier = m_workspace.verifier();
    verifier.requestSizes();
    m_summary->setText(verdictOf(verifier));
    m_progress->setVisible(verifier.jobs().isBusy());
    m_progress->setFormat(verifier.isCurrent() ? tr("Trying pool sizes %p%") : tr("Verifying %p%"));
    m_resume->setVisible(verifier.canResume());
    m_table->setVisible(verifier.matrix() != nullptr);
    m_note->setText(verifier.matrix() ? toQString(matrixNote(*verifier.matrix())) + ' ' +
                                            tr("A dash is not tested. Click a cell to see it in the plots.")
                                      : QString());
    fillTable();
    explain(m_explained.isValid() ? QModelIndex(m_explained) : m_table->currentIndex());
}

void MatrixView::fillTable() {
    const Verifier& verifier = m_workspace.verifier();
    const bool isNew = verifier.matrix() != m_model->content().matrix;
    m_model->setContent({verifier.matrix(), verifier.sizes(), verifier.isCurrent(), !verifier.canResume()});
    fitTable();
    if (isNew) {
        m_table->setCurrentIndex(m_model->worstCell());
    }
}

void MatrixView::fitTable() {
    const int columns = m_model->columnCount();
    m_table->resizeColumnsToContents();
    // There is room for the sizes before they come, so that the cells do not move under the mouse.
    m_table->setColumnWidth(columns - 1,
                            std::max(m_table->columnWidth(columns - 1), 20 * fontMetrics().horizontalAdvance('0')));
    const int spare = m_table->viewport()->width() - m_table->horizontalHeader()->length();
    for (int column = 0; column < columns && spare > 0; ++column) {
        const int extra = spare / columns + (column == columns - 1 ? spare % columns : 0);
        m_table->setColumnWidth(column, m_table->columnWidth(column) + extra);
    }
    // What is left below the last row goes to the explanation.
    m_table->setMaximumHeight(m_table->horizontalHeader()->sizeHint().height() + m_table->verticalHeader()->length() +
                              2 * m_table->frameWidth() +
                              (spare < 0 ? m_table->horizontalScrollBar()->sizeHint().height() : 0));
}

QString MatrixView::absence() const {
    const Verifier& verifier = m_workspace.verifier();
    QStringList errors;
    for (const Problem& problem : verifier.problems()) {
        if (problem.severity == Severity::Error) {
            errors.append(toQString(problem.message));
        }
    }
    if (verifier.matrix() || !errors.isEmpty()) {
        return errors.join('\n');
    }
    return tr("Each promise is tried here on the scenario as it is, with every group busy, with a part of the pool "
              "down, with a larger pool, and with each promised group away and coming back.");
}

void MatrixView::explain(const QModelIndex& index) {
    m_explained = index;
    m_headline->setVisible(index.isValid());
    m_headline->setText(index.isValid() ? m_model->headlineOf(index) : QString());
    m_detail->setText(index.isValid() ? m_model->detailOf(index) : absence());
    // What is said of an earlier edit is greyed, as its cell is.
    for (QLabel* label : {m_headline, m_detail}) {
        label->setEnabled(!index.isValid() || m_model->content().isCurrent);
    }
    m_table->viewport()->setCursor(m_model->isCell(index) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void MatrixView::open(const QModelIndex& index) {
    if (m_model->isCell(index)) {
        m_workspace.openCell({m_model->content().matrix, static_cast<std::size_t>(index.row()),
                              static_cast<std::size_t>(index.column())});
    }
}

} // namespace quotalab
