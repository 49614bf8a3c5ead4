#pragma once

#include "core/analysis/detect/era.h"

// Each adds what it finds to the list. One that is cancelled adds nothing.
namespace quotalab::detect {

/// RemainderStarvation and StrandedSlots.
void lostFractions(const Era& era, std::vector<Finding>& findings);

/// A group that stays well below both its fair share and its allocation: MulticoreStarvation, OverlapStarvation or
/// SlowReclaim.
void shortfalls(const Era& era, std::vector<Finding>& findings);

/// MulticoreStarvation of a submitter whose own group's small jobs take the cores.
void starvedSubmitters(const Era& era, std::vector<Finding>& findings);

void unmatchableDemand(const Era& era, std::vector<Finding>& findings);
void overQuota(const Era& era, std::vector<Finding>& findings);
void ungroupedStarvation(const Era& era, std::vector<Finding>& findings);

/// One finding for all who starve so. It goes after shortfalls(), whose causes are the more particular.
void oversubscribedStarvation(const Era& era, std::vector<Finding>& findings);

/// StaticQuotaStarvation and StaticQuotaCliff.
void staticQuotas(const Era& era, const Progress& progress, std::vector<Finding>& findings);

/// It runs the scenario again with fresh ads.
void staleAds(const Scenario& scenario, const Result& result, const Settings& settings, const Progress& progress,
              std::vector<Finding>& findings);

} // namespace quotalab::detect
