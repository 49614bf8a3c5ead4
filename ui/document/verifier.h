#pragma once

#include "core/promises/pool_sizes.h"
#include "ui/document/job_runner.h"

#include <QTimer>

#include <memory>
#include <optional>

namespace quotalab {

class Document;
class Simulator;

/// The verifier keeps the matrix of promises in step with the document. It starts once an edit's own run has ended, so
/// that the plots never wait for it.
class Verifier : public QObject {
    Q_OBJECT
public:
    enum class State {
        NoPromises,
        Waiting, ///< The document's own run comes first.
        Verifying,
        Verified,
        Refused, ///< problems() says why.
        Stopped,
    };

    Verifier(const Document& document, const Simulator& simulator);

    State state() const { return m_state; }
    /// Whether the matrix is of the document as it is now.
    bool isCurrent() const { return m_state == State::Verified; }
    /// That of an earlier edit stays until the next is known. It is null if there is none.
    const std::shared_ptr<const Matrix>& matrix() const { return m_matrix; }
    /// They belong to matrix(), and come only after requestSizes().
    const std::optional<PoolSizes>& sizes() const { return m_sizes; }
    const Problems& problems() const { return m_problems; }

    /// The sizes take many more runs, so they are sought only while a view shows them. changed() follows.
    void requestSizes();
    /// Whether Stop has left the matrix or the sizes undone.
    bool canResume() const { return m_state == State::Stopped || (isCurrent() && m_areSizesStopped); }
    void resume();
    void stop();

    JobRunner& jobs() { return m_jobs; }

signals:
    void changed();

private:
    void follow();
    void start();
    void giveUp();
    void enter(State state);

    const Document& m_document;
    State m_state = State::NoPromises;
    std::shared_ptr<const Matrix> m_matrix;
    std::optional<PoolSizes> m_sizes;
    bool m_areSizesStopped = false;
    Problems m_problems;
    QTimer m_pause;
    JobRunner m_jobs;
};

} // namespace quotalab
