#pragma once

#include "core/base/problem.h"
#include "ui/document/job_runner.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <optional>

namespace quotalab {

class Document;

/// LostWork is unsaved work that a window left behind when it crashed.
struct LostWork {
    QString path;
    QString fileName; ///< Of the scenario file that was being changed, if any.
    QDateTime time;
};

/// Recovery keeps a copy of unsaved work in the user's data folder, and removes it when the work is saved or given up.
/// A lock tells the copy of a running window from that of one that crashed.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);
    ~Recovery() override;

    /// The latest there is.
    static std::optional<LostWork> findLostWork();
    static void discard(const LostWork& work);
    /// Opens it as unsaved work. If it cannot be read, it stays where it is.
    Problems restore(const LostWork& work);

    JobRunner& jobs() { return *m_jobs; }

private:
    void keepCopy();

    Document& m_document;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    std::optional<JobRunner> m_jobs{std::in_place}; ///< It is optional so that it can end before the copy is removed.
};

} // namespace quotalab
