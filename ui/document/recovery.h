#pragma once

#include "core/base/problem.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <future>
#include <optional>

namespace quotalab {

class Document;

/// Unsaved work that a window left behind when it crashed.
struct LostWork {
    QString path;
    QString fileName; ///< Of the scenario file that was being changed, if any.
    QDateTime time;
};

/// Keeps a copy of unsaved work in the user's data folder, and removes it when the work is saved or given up. A lock
/// tells the copy of a running window from that of one that crashed.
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

private:
    void keepCopy();

    Document& m_document;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    std::future<void> m_writing;
};

} // namespace quotalab
