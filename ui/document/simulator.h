#pragma once

#include "core/simulation/simulate.h"
#include "ui/document/job_runner.h"

#include <QTimer>

namespace quotalab {

class Document;

/// Keeps the result in step with the document: every change starts a preview, which drops any run before it.
class Simulator : public QObject {
    Q_OBJECT
public:
    explicit Simulator(const Document& document);

    /// The user's Run. Unlike a preview, it keeps the accountant on disk.
    void run() { start(AccountantPlace::TemporaryFolder); }

    /// Of the last run that ended, with at least one cycle. Null if it gave none, or another scenario was opened since.
    const std::shared_ptr<const Result>& result() const { return m_result; }
    /// What that run reported.
    const Problems& problems() const { return m_problems; }
    /// Whether the last run that ended was of the document as it is now.
    bool isCurrent() const { return m_current; }
    JobRunner& jobs() { return m_jobs; }

signals:
    void resultChanged();
    /// A run ended, as this sentence says.
    void finished(const QString& summary);

private:
    void start(AccountantPlace place);
    void adopt(Outcome<Result> outcome);
    QString summary(AccountantPlace place) const;

    const Document& m_document;
    std::shared_ptr<const Result> m_result;
    Problems m_problems;
    bool m_current = false;
    QTimer m_previewTimer;
    JobRunner m_jobs;
};

} // namespace quotalab
