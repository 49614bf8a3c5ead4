#pragma once

#include "core/findings/config_period.h"

// Each detector adds what it finds to the list. One that is cancelled throws Stopped or adds nothing.
namespace quotalab::detect {

/// RemainderStarvation and StrandedSlots.
void lostFractions(const ConfigPeriod& period, std::vector<Finding>& findings);

/// A group that stays well below both its fair share and its allocation: MulticoreStarvation, OverlapStarvation or
/// SlowReclaim.
void shortfalls(const ConfigPeriod& period, std::vector<Finding>& findings);

/// MulticoreStarvation of a submitter whose own group's small jobs take the cores.
void starvedSubmitters(const ConfigPeriod& period, std::vector<Finding>& findings);

void unmatchableDemand(const ConfigPeriod& period, std::vector<Finding>& findings);
void overQuota(const ConfigPeriod& period, std::vector<Finding>& findings);
void ungroupedStarvation(const ConfigPeriod& period, std::vector<Finding>& findings);

/// One finding for all who starve so. It goes after shortfalls(), whose causes are the more particular.
void oversubscribedStarvation(const ConfigPeriod& period, std::vector<Finding>& findings);

/// StaticQuotaStarvation and StaticQuotaCliff.
void staticQuotas(const ConfigPeriod& period, std::vector<Finding>& findings);

/// It runs the scenario again with fresh ads.
void staleAds(const Scenario& scenario, const Result& result, const Settings& settings, const Progress& progress,
              std::vector<Finding>& findings);

} // namespace quotalab::detect
