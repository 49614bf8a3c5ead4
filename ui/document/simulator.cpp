#include "ui/document/simulator.h"

#include "core/accountant/leveldb_store.h"
#include "core/scenario/situations.h"
#include "core/simulation/checkpoints.h"
#include "core/survey/machine_fits.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"

#include <QThreadPool>

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

/// Freeing a large pool's run takes several frames, which the edit that outdates it must not wait for.
template <typename T>
void dropInBackground(std::shared_ptr<const T>& outdated) {
    if (outdated) {
        QThreadPool::globalInstance()->start([held = std::exchange(outdated, nullptr)]() mutable { held.reset(); });
    }
}

/// A run that is over by then shows only its whole result.
constexpr int firstPartialResultMs = 30;
constexpr int longestWaitForPartialResultMs = 150;

struct Ended {
    RunSnapshot run;
    Problems problems;
    std::shared_ptr<const Checkpoints> checkpoints;
};

bool canDerive(const Situation& situation, const Document& document) {
    const std::vector<Situation> all = allSituationsOf(document.scenario());
    return !hasErrors(problemsOf(document.diagnoses())) && std::ranges::find(all, situation) != all.end();
}

} // namespace

Simulator::Simulator(const Document& document) : m_document(document) {
    m_previewTimer.setSingleShot(true);
    connect(&m_previewTimer, &QTimer::timeout, this, [this] { start(AccountantPlace::Memory); });
    connect(&document, &Document::changed, this, &Simulator::follow);
    connect(&m_jobs, &JobRunner::failed, this, [this](const Problem& problem) {
        m_current = m_snapshot != nullptr;
        adopt({}, {problem});
    });
    connect(&document, &Document::replaced, this, [this] {
        m_cell.reset();
        setAccountantFolder({});
        forget();
    });
}

void Simulator::forget() {
    m_jobs.drop();
    ++m_starts;
    m_snapshot.reset();
    m_current = false;
    adopt({}, {});
}

void Simulator::showCell(OpenCell cell) {
    changeCell(std::move(cell));
}

void Simulator::closeCell() {
    if (m_cell) {
        changeCell(std::nullopt);
    }
}

void Simulator::changeCell(std::optional<OpenCell> cell) {
    m_cell = std::move(cell);
    forget();
    follow();
}

Scenario Simulator::subject() const {
    return m_cell ? scenarioOfCell(m_document.scenario(), *m_cell->matrix, m_cell->row, m_cell->column)
                  : m_document.scenario();
}

void Simulator::follow() {
    if (m_cell && !canDerive(m_cell->situation(), m_document)) {
        m_cell.reset();
    }
    m_current = false;
    m_snapshot.reset();
    // If every step of a drag dropped the run before it, the plots would stand still until the mouse did.
    const bool awaitsPartialResult = m_jobs.isBusy() && m_silence.isValid();
    m_previewTimer.start(
        awaitsPartialResult ? std::max(0, longestWaitForPartialResultMs - static_cast<int>(m_silence.elapsed())) : 0);
    emit subjectChanged();
}

void Simulator::run() {
    closeCell();
    start(m_accountantFolder.isEmpty() ? AccountantPlace::TemporaryFolder : AccountantPlace::Folder);
}

void Simulator::setAccountantFolder(const QString& folder) {
    m_accountantFolder = folder;
    emit accountantFolderChanged();
}

std::function<void(const Result&)> Simulator::streamOf(const std::shared_ptr<const Scenario>& scenario) {
    return [this, scenario, number = m_starts, clock = m_silence,
            due = qint64{firstPartialResultMs}](const Result& soFar) mutable {
        if (clock.elapsed() < due || std::ssize(soFar.time) == scenario->cycles) {
            return;
        }
        // Each copy is larger than the last, so they come ever more seldom.
        due = clock.elapsed() * 3 / 2 + 100;
        const RunSnapshot partial{scenario, std::make_shared<const Result>(soFar), true};
        m_jobs.post([this, number, partial] {
            if (number == m_starts && m_jobs.isBusy()) {
                adopt(partial, {});
            }
        });
    };
}

void Simulator::start(AccountantPlace place) {
    m_previewTimer.stop();
    m_current = false;
    dropInBackground(m_checkpoints);
    ++m_starts;
    m_silence.start();
    if (!m_snapshot) {
        m_snapshot = std::make_shared<const Scenario>(subject());
    }
    const RunOptions options{.accountant = place,
                             .accountantFolder = m_accountantFolder.toStdString(),
                             .afterCycle = streamOf(m_snapshot),
                             .withLedger = true};
    m_jobs.start(
        [scenario = m_snapshot, options, &inUse = m_accountantInUse](const Progress& progress) {
            RunSnapshot run{scenario, nullptr};
            std::unique_lock turn(inUse, std::defer_lock);
            if (options.accountant == AccountantPlace::Folder) {
                turn.lock();
                const auto stored = readAccountant(options.accountantFolder).value;
                run.isContinued = stored && !stored->accounts.empty();
            }
            RunOptions watched = options;
            watched.progress = progress;
            std::shared_ptr<const Checkpoints> checkpoints;
            watched.checkpoints = &checkpoints;
            auto [result, problems] = simulate(*scenario, watched);
            if (result && !result->time.empty()) {
                run.result = std::make_shared<const Result>(std::move(*result));
            }
            if (checkpoints && scenario->config.negotiators.size() > 1) {
                run.shownPoolSize = startingPoolSize(*scenario, checkpoints->model().firstPolicy()->plan);
            }
            return Ended{std::move(run), std::move(problems), std::move(checkpoints)};
        },
        [this, place](Ended outcome) {
            // The same scenario has just run in memory, so it is the folder that is refused.
            if (place == AccountantPlace::Folder && hasErrors(outcome.problems) && !hasErrors(m_problems)) {
                setAccountantFolder({});
            }
            m_current = outcome.run.scenario == m_snapshot;
            m_checkpoints = m_current ? std::move(outcome.checkpoints) : nullptr;
            adopt(std::move(outcome.run), std::move(outcome.problems));
            if (m_current) {
                emit finished(summary(place));
            }
        });
}

void Simulator::adopt(RunSnapshot run, Problems problems) {
    m_silence.invalidate();
    if (m_previewTimer.isActive()) {
        m_previewTimer.start(0);
    }
    RunSnapshot outdated = std::exchange(m_run, std::move(run));
    m_problems = std::move(problems);
    emit resultChanged();
    dropInBackground(outdated.result);
}

QString Simulator::absence() const {
    if (m_run) {
        return {};
    }
    if (hasErrors(m_problems)) {
        return tr("Mend the errors under Problems to see who gets what.");
    }
    return m_current ? tr("Press Run to see who gets what.") : tr("Simulating…");
}

QString Simulator::summary(AccountantPlace place) const {
    if (hasErrors(m_problems)) {
        return tr("Not simulated: see Problems.");
    }
    const double finished = m_run ? static_cast<double>(m_run.cycles()) : 0;
    const auto wanted = static_cast<double>(m_snapshot->cycles);
    if (!m_run || finished < wanted) {
        return tr("Stopped after %1 of %2.").arg(amountText(finished), countText(wanted, "cycle"));
    }
    if (place == AccountantPlace::Memory) {
        return tr("Simulated %1.").arg(countText(finished, "cycle"));
    }
    return (m_run.isContinued ? tr("Ran %1 more on the stored accountant (%2).")
                              : tr("Ran %1 with the accountant on disk (%2)."))
        .arg(countText(finished, "cycle"), countText(static_cast<double>(m_run.result->accountantSyncs), "sync"));
}

} // namespace quotalab
