#pragma once

#include "core/analysis/fixes.h"
#include "ui/document/job_runner.h"
#include "ui/document/run.h"

#include <optional>

namespace quotalab {

class Document;
class Simulator;

/// Holds the two runs to compare: the pinned baseline and the latest or, for a while, the latest and a fix's.
class Comparer : public QObject {
    Q_OBJECT
public:
    Comparer(Document& document, const Simulator& simulator);

    /// Empty unless one is pinned. It outlasts edits, but not the opening of another scenario.
    const Run& baseline() const { return m_baseline; }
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
    const Run& before() const;
    const Run& after() const;

signals:
    void changed();

private:
    Document& m_document;
    const Simulator& m_simulator;
    Run m_baseline;
    std::optional<Fix> m_fix;
    Run m_fixed;
    JobRunner m_jobs;
};

} // namespace quotalab
