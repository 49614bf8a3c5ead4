#pragma once

#include "ui/common/lazy_refresh.h"

#include <QPersistentModelIndex>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QTableView;

namespace quotalab {

class MatrixModel;
class Workspace;

/// MatrixView shows the promises against the situations, and explains the cell that is selected or under the mouse.
/// A click or Enter opens the cell's situation in the plots.
class MatrixView : public QWidget {
    Q_OBJECT
public:
    explicit MatrixView(Workspace& workspace);

    /// Returns the height at which all its rows show, with the least room for the explanation.
    int neededHeight() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpTable();
    void refresh();
    void fillTable();
    void fitTable();
    QString absence() const;
    void explain(const QModelIndex& index);
    void open(const QModelIndex& index);

    Workspace& m_workspace;
    QLabel* m_summary;
    QProgressBar* m_progress;
    QPushButton* m_resume;
    QTableView* m_table;
    MatrixModel* m_model;
    QPersistentModelIndex m_explained;
    QLabel* m_headline;
    QLabel* m_detail;
    QLabel* m_note;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
