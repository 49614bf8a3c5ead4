#pragma once

#include "core/base/input_file.h"
#include "core/import/ad_view.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// What the real accountant knew. Where sources differ, its own log counts, then condor_userprio, then the collector.
class Accounts {
public:
    /// Takes an ad of kind Account or Accounts. Returns the attribute that it lacks, if it cannot be used.
    std::optional<std::string> record(const AdView& ad);
    /// Reads Accountantnew.log, up to its last committed transaction.
    Problems readLog(const InputFile& file);

    bool empty() const { return m_submitters.empty() && m_groups.empty(); }
    std::int64_t submitterCount() const { return std::ssize(m_submitters); }

    /// Replaces the scenario's submitters and observed groups, each only if some were read.
    void applyTo(Scenario& scenario) const;

private:
    enum class Source { Collector, Userprio, Log };

    std::optional<std::string> recordOne(const AdView& ad, const std::string& suffix);

    std::map<std::string, std::map<Source, SubmitterStart>> m_submitters;
    std::map<std::string, std::map<Source, ObservedGroup>> m_groups;
};

} // namespace quotalab
