#pragma once

#include "core/simulation/ledger/bookkeeper.h"

namespace quotalab {

/// Sums a bookkeeper's entries into the ledger of a run. It must come after that bookkeeper among the observers.
class LedgerTotals final : public Observer {
public:
    /// Both must outlive it.
    LedgerTotals(const Model& model, const Bookkeeper& bookkeeper);

    void afterInterval(const State& state, Seconds length) override;
    /// The ledger gets a row for each of so many groups.
    Ledger take(std::size_t groups);

private:
    void add(Loss& loss, double amount, std::size_t cycle, Seconds length) const;
    void addGroups(std::size_t cycle, Seconds length);
    void addLostWork(const State& state, std::size_t cycle, Seconds length);

    const Bookkeeper& m_bookkeeper;
    Seconds m_warmUp;
    Ledger m_ledger;
    std::size_t m_cycles = 0;
    std::vector<Seconds> m_shortFor; ///< Each group has been short for so long without a break.
};

/// Returns the names for Ledger::resources.
std::vector<std::string> resourceNamesOf(const Catalogue& catalogue);

} // namespace quotalab
