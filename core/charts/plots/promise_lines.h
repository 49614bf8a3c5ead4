#pragma once

#include "core/charts/plots/plot_subject.h"

// These functions give the lines that promises stand for. A promise that counts another resource than the plots do has
// none.
namespace quotalab {

/// Adds the lines of a group's promises, to a panel that shows what its whole subtree holds over the cycles. With an
/// empty name, it adds those about the use of the whole pool.
void addPromiseLines(Panel& panel, const PlotSubject& subject, const std::string& group);

/// Likewise, for a panel whose x axis has these sizes of the pool.
void addPromiseLines(Panel& panel, const PlotSubject& subject, const std::string& group, const Series& poolSizes);

/// Adds the times within which the jobs of the group in focus are to start, to a panel of waits in this unit.
void addStartLines(Panel& panel, const PlotSubject& subject, Seconds unit);

} // namespace quotalab
