#pragma once

#include "core/solver/solve.h"
#include "ui/document/job_runner.h"

#include <memory>
#include <optional>

namespace quotalab {

class Document;

/// The solver searches for a config that keeps the promises, and holds the answer until the user applies it. An edit
/// stops the search, as Stop does, and both keep the best so far.
class Solver : public QObject {
    Q_OBJECT
public:
    explicit Solver(Document& document);

    /// The options' callbacks are the solver's own.
    void start(SolveOptions options);
    void stop() { m_jobs.stop(); }
    bool isBusy() const { return m_jobs.isBusy(); }

    /// It says how far the running search has come.
    const SolveStatus& status() const { return m_status; }
    /// It has no value while the search runs, or if that gave none.
    const Outcome<Answer>& outcome() const { return m_outcome; }
    /// Returns the scenario that the last search was of. It is null before the first.
    const std::shared_ptr<const Scenario>& asked() const { return m_asked; }
    /// Whether the document is that scenario. Only then can the answer be applied.
    bool isCurrent() const { return m_isCurrent; }
    /// Whether the document is as applying the answer left it.
    bool isApplied() const { return m_isApplied; }

    // Each of these is one undo step.
    void apply(std::size_t solution);
    /// Applies the best config, and lowers the promises to what it keeps.
    void adoptNearest();

    JobRunner& jobs() { return m_jobs; }

signals:
    void changed();

private:
    void follow();

    Document& m_document;
    std::shared_ptr<const Scenario> m_asked;
    std::optional<Scenario> m_applied;
    bool m_isCurrent = false;
    bool m_isApplied = false;
    SolveStatus m_status;
    Outcome<Answer> m_outcome;
    JobRunner m_jobs;
};

} // namespace quotalab
