#pragma once

#include "core/import/import.h"
#include "ui/document/document.h"
#include "ui/document/job_runner.h"

#include <optional>

namespace quotalab {

struct Example;

/// The loader reads files into the document, off the UI thread. A failure leaves the document as it was.
/// It never asks about unsaved work: its callers do.
class Loader : public QObject {
    Q_OBJECT
public:
    explicit Loader(Document& document);

    /// One scenario file, or config files and ads, in place of the open scenario. It looks into a lone file at once.
    void open(const InputFiles& files);
    /// Config files and ads on top of the open scenario, as one undo step. Until the pool or the load is edited, they
    /// join the files of the imports before.
    void add(const InputFiles& files);
    /// Calls `next` once the first of the files can be looked into without waiting, which for a pipe may take long.
    void whenReadable(const InputFiles& files, const std::function<void()>& next);
    /// These take effect at once, without a background job.
    void openExample(const Example& example);
    void openBlank();
    void openTemplate(Scenario design);
    void openSnapshot(Outcome<Import> snapshot);

    /// For the imports that follow.
    void setHistoryUse(HistoryUse use) { m_historyUse = use; }

    /// The files of ads that the last import read.
    InputFiles adFiles() const;
    /// Whether it read any, from files or from a pool.
    bool hasReadAds() const { return m_isSnapshot || !m_adSources.empty(); }
    /// What the last import read, assumed and left out.
    const std::vector<std::string>& summary() const { return m_summary; }
    /// Warnings about the files last read, beyond those that the document finds itself.
    const Problems& warnings() const { return m_warnings; }
    JobRunner& jobs() { return m_jobs; }

signals:
    void loaded();
    /// An edit came while files were being read.
    void abandoned();
    void failed(const quotalab::Problems& problems);

private:
    /// Without an origin, the scenario is a change to the open one.
    void adopt(Outcome<Import> outcome, const std::optional<Origin>& origin, bool isSnapshot = false);

    Document& m_document;
    std::vector<std::string> m_summary;
    std::vector<AdSource> m_adSources;
    Scenario m_imported; ///< The scenario that those sources gave.
    bool m_isSnapshot = false;
    HistoryUse m_historyUse = HistoryUse::Automatic;
    Problems m_warnings;
    JobRunner m_jobs;
};

} // namespace quotalab
