#pragma once

#include "core/scenario/promises.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace quotalab {

class Workspace;

/// ImpliedOffer lists the promises that the config seems to mean, and makes them the document's in one click.
class ImpliedOffer : public QWidget {
    Q_OBJECT
public:
    explicit ImpliedOffer(Workspace& workspace);

private:
    void refresh();
    /// `otherwise` is shown if there are none.
    void offer(std::vector<Promise> promises, const QString& otherwise);

    Workspace& m_workspace;
    std::vector<Promise> m_promises;
    QLabel* m_heading;
    QPushButton* m_take;
    QLabel* m_sentences;
    JobRunner m_jobs;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
