#pragma once

#include "core/quota/quotas.h"
#include "ui/common/wording.h"
#include "ui/document/advisor.h"
#include "ui/document/comparer.h"
#include "ui/document/document.h"
#include "ui/document/loader.h"
#include "ui/document/selection.h"
#include "ui/document/simulator.h"
#include "ui/document/solver.h"
#include "ui/document/tracer.h"
#include "ui/document/verifier.h"
#include "ui/document/view_id.h"

#include <QPointer>

#include <map>
#include <optional>

namespace quotalab {

/// PoolShares holds what the document's quotas come to on its pool.
struct PoolShares {
    double poolSize = 0;
    QuotaUnit unit;
    Table<GroupId, GroupQuota> quotas; ///< By the ids of the document's tree.
};

struct GroupUsage {
    double own = 0;
    double subtree = 0;
};

/// The workspace holds all that the views share. Each view takes the workspace, and none knows another.
class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();
    ~Workspace() override;

    Document& document() { return m_document; }
    Selection& selection() { return m_selection; }
    Simulator& simulator() { return m_simulator; }
    Loader& loader() { return m_loader; }
    Advisor& advisor() { return m_advisor; }
    Comparer& comparer() { return m_comparer; }
    Tracer& tracer() { return m_tracer; }
    Verifier& verifier() { return m_verifier; }
    Solver& solver() { return m_solver; }

    /// Puts a view's background work under Stop, and has its failures shown. Every JobRunner of a view is given to
    /// this.
    void watch(JobRunner& jobs);
    bool hasBusyJobs() const;
    /// Ends all background work. A run keeps the cycles that it has finished, and a search its best so far.
    void stopJobs();

    /// Up to date before any view hears of a change to the document.
    const PoolShares& shares() const { return m_shares; }
    /// They are those of the pool as it is at the cursor, which an outage or growth makes differ from the start.
    const PoolShares& sharesNow() const { return m_sharesNow; }
    /// Of the document, its files and its last run, each once, errors first.
    Diagnoses diagnoses() const;
    Problems problems() const { return problemsOf(diagnoses()); }

    /// The cycle that every view shows: the run's last, until the user chooses one.
    std::size_t cycle() const;
    void setCycle(std::optional<std::size_t> cycle);
    /// In that cycle, by the ids of the document's tree. Nothing without a result.
    const std::optional<Table<GroupId, GroupUsage>>& usageNow() const { return m_usage; }

    /// Moves the focus onto this subtree, or onto a leaf's parent. From the focus itself, or from none, it widens.
    void drill(GroupId group);
    /// Shows the cell's situation in the plots, with the promised group selected and the cursor in the worst cycles.
    void openCell(const OpenCell& open);
    /// Returns to the scenario as it is, and to the cycle that was shown of it.
    void closeCell();

signals:
    /// The tree, its quotas or the pool's size may have changed.
    void sharesChanged();
    /// It follows sharesChanged() and cycleChanged().
    void usageChanged();
    void cycleChanged();
    void problemsChanged();
    void busyJobsChanged();
    /// Any view may emit this, for the status bar.
    void announced(const QString& message);
    /// Likewise, when what the user asked for was not done, or not all of it.
    void refused(const QString& reason);
    /// Any view may emit this, to bring another to the front.
    void viewRequested(quotalab::ViewId view);
    /// Any view may emit this, for the view that can show the place.
    void locationRequested(const quotalab::Location& where);
    /// Any view may emit this, to have Why? say what holds back a user's jobs and when they will start.
    void outlookRequested(const QString& submitter);

private:
    void keepSelectionAcrossUndo();
    /// A promise about starts is judged over the whole run, so its worst cycle is known only once that has ended.
    void seekLongestWait();
    void updateShares();
    void updateUsage();

    QList<QPointer<JobRunner>> m_watched;
    Document m_document;
    Selection m_selection;
    Simulator m_simulator{m_document};
    Loader m_loader{m_document};
    Advisor m_advisor{m_simulator};
    Comparer m_comparer{m_document, m_simulator};
    Tracer m_tracer{m_simulator};
    Verifier m_verifier{m_document, m_simulator};
    Solver m_solver{m_document};
    /// By the undo stack's index: what was selected when that state was last left.
    std::map<int, Selection::Names> m_pastSelections;
    PoolShares m_shares;
    PoolShares m_sharesNow;
    std::optional<std::size_t> m_chosenCycle;
    std::optional<std::size_t> m_cycleBeforeCell;
    bool m_seeksLongestWait = false;
    std::optional<Table<GroupId, GroupUsage>> m_usage;
};

} // namespace quotalab
