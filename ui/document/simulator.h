#pragma once

#include "core/simulation/simulate.h"
#include "ui/document/job_runner.h"
#include "ui/document/open_cell.h"
#include "ui/document/run_snapshot.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>
#include <memory>
#include <mutex>

namespace quotalab {

class Document;

/// The simulator keeps the result in step with the document. Every change starts a preview, whose cycles stream in if
/// it is long.
class Simulator : public QObject {
    Q_OBJECT
public:
    explicit Simulator(const Document& document);

    /// The user's Run. Unlike a preview, it keeps the accountant on disk, so it is never of a situation.
    void run();

    /// Simulates the cell's situation in place of the scenario as it is, and derives it again after each edit. The
    /// document is not touched. It ends once an edit brings an error, or takes the situation away.
    void showCell(OpenCell cell);
    void closeCell();
    const std::optional<OpenCell>& openCell() const { return m_cell; }
    /// Returns what is simulated: the document's scenario, or the open situation of it.
    Scenario subject() const;

    /// Where Run keeps the accountant, continuing from what is there. If empty, in a temporary folder.
    const QString& accountantFolder() const { return m_accountantFolder; }
    void setAccountantFolder(const QString& folder);

    /// The latest that gave a cycle. Empty if the last one failed, or another scenario was opened since.
    const RunSnapshot& latest() const { return m_run; }
    const std::shared_ptr<const Result>& result() const { return m_run.result; }
    /// What a view should say in place of a result. Empty if there is one.
    QString absence() const;
    /// What the last run that ended reported.
    const Problems& problems() const { return m_problems; }
    /// Whether that run was of the document as it is now.
    bool isCurrent() const { return m_current; }
    /// Returns those of the latest run, while that is current and has a result.
    const std::shared_ptr<const Checkpoints>& checkpoints() const { return m_checkpoints; }
    JobRunner& jobs() { return m_jobs; }

signals:
    /// The document changed, or a situation was opened or closed.
    void subjectChanged();
    void resultChanged();
    void accountantFolderChanged();
    /// The current run ended, as this sentence says.
    void finished(const QString& summary);

private:
    void follow();
    void changeCell(std::optional<OpenCell> cell);
    void forget();
    void start(AccountantPlace place);
    std::function<void(const Result&)> streamOf(const std::shared_ptr<const Scenario>& scenario);
    void adopt(RunSnapshot run, Problems problems);
    QString summary(AccountantPlace place) const;

    const Document& m_document;
    std::optional<OpenCell> m_cell;
    std::shared_ptr<const Scenario> m_snapshot; ///< Of the subject as it is now, once a run has needed one.
    QString m_accountantFolder;
    RunSnapshot m_run;
    Problems m_problems;
    std::shared_ptr<const Checkpoints> m_checkpoints;
    bool m_current = false;
    QTimer m_previewTimer;
    QElapsedTimer m_silence; ///< Since the running job began. Not valid once it has been heard from.
    std::uint64_t m_starts = 0;
    /// A run that was dropped has the stored accountant open until it has wound up, and the next waits for that.
    std::mutex m_accountantInUse;
    JobRunner m_jobs;
};

} // namespace quotalab
