#pragma once

#include "core/fixes/fixes.h"
#include "ui/document/job_runner.h"
#include "ui/document/run_snapshot.h"

#include <optional>

namespace quotalab {

class Document;
class Simulator;

/// Comparer holds the two runs to compare: the pinned baseline and the latest or, for a while, the latest and a fix's.
class Comparer : public QObject {
    Q_OBJECT
public:
    Comparer(Document& document, const Simulator& simulator);

    /// Empty unless one is pinned. It outlasts edits, but not the opening of another scenario.
    const RunSnapshot& baseline() const { return m_baseline; }
    bool canPin() const;
    void pin();
    void unpin();

    /// Until the next edit.
    void preview(const Fix& fix);
    void endPreview();
    const std::optional<Fix>& previewed() const { return m_fix; }
    /// As one undo step.
    void apply(const Fix& fix);

    /// Either may be empty.
    const RunSnapshot& before() const;
    const RunSnapshot& after() const;

    JobRunner& jobs() { return m_jobs; }

signals:
    void changed();

private:
    Document& m_document;
    const Simulator& m_simulator;
    RunSnapshot m_baseline;
    std::optional<Fix> m_fix;
    RunSnapshot m_fixed;
    JobRunner m_jobs;
};

} // namespace quotalab
