#pragma once

#include "core/quota/quotas.h"
#include "ui/document/document.h"
#include "ui/document/loader.h"
#include "ui/document/selection.h"
#include "ui/document/simulator.h"

namespace quotalab {

/// What the document's quotas come to on its pool.
struct PoolShares {
    double poolSize = 0;
    QString unit;                      ///< "core", or "slot" where the negotiator counts slots.
    Table<GroupId, GroupQuota> quotas; ///< By the ids of the document's tree.
};

/// All that the views share. Each view takes the workspace, and none knows another.
class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();

    Document& document() { return m_document; }
    Selection& selection() { return m_selection; }
    Simulator& simulator() { return m_simulator; }
    Loader& loader() { return m_loader; }

    /// Up to date before any view hears of a change to the document.
    const PoolShares& shares() const { return m_shares; }
    /// Of the document, its files and its last run, each once, errors first.
    Problems problems() const;

signals:
    /// The tree, its quotas or the pool's size may have changed.
    void sharesChanged();
    void problemsChanged();
    /// Any view may emit this, for the status bar.
    void announced(const QString& message);
    /// Any view may emit this, for the view that can show the place.
    void locationRequested(const quotalab::Location& where);

private:
    void updateShares();

    Document m_document;
    Selection m_selection;
    Simulator m_simulator{m_document};
    Loader m_loader{m_document};
    PoolShares m_shares;
};

} // namespace quotalab
