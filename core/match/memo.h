#pragma once

#include "core/match/ad_pair.h"

namespace quotalab {

/// Returns a fingerprint of the slot's kind and state, and of the values that these inputs have.
std::uint64_t fingerprintOf(Inputs inputs, const AdSources& at);

/// Remembers the results of one policy, once for each combination of the inputs that it reads. It learns those from the
/// evaluations themselves, and forgets all when one reads an input that none has read before.
class Memo {
public:
    /// Policies with different purposes get different draws from random().
    explicit Memo(std::uint64_t purpose) : m_purpose(purpose) {}

    /// Returns `evaluate(pair)`, which must depend on nothing but what it reads through the AdPair.
    template <typename Evaluate>
    double get(const AdSources& at, Meter& meter, Evaluate evaluate) {
        const std::uint64_t key = fingerprintOf(m_inputs, at);
        if (const Entry& entry = m_entries[key & (m_entries.size() - 1)]; entry.key == key) {
            return entry.result;
        }
        if (at.request.valid()) {
            meter.countEvaluation();
        }
        AdPair pair(at, meter, m_purpose);
        const double result = evaluate(pair);
        keep({key, result}, pair.inputsRead(), at.plan);
        return result;
    }

    /// Whether any evaluation so far has read one of these.
    bool hasRead(Inputs inputs) const { return m_everRead.hasAny(inputs); }

private:
    struct Entry {
        std::uint64_t key = 0;
        double result = 0;
    };

    void keep(Entry entry, Inputs read, const MatchPlan& plan);

    std::uint64_t m_purpose;
    Inputs m_inputs;   ///< The keys are made of these.
    Inputs m_everRead; ///< This also has the inputs of results that were not kept.
    /// Each key has one place, and a newcomer takes it over.
    std::vector<Entry> m_entries = std::vector<Entry>(16);
    std::size_t m_keptSinceGrowing = 0;
};

} // namespace quotalab
