#pragma once

#include "core/classad/evaluate.h"
#include "core/match/live_attributes.h"

#include <algorithm>

namespace quotalab {

/// Evaluates expressions between a slot and, if there is one, a job, and learns how long the results hold.
/// All that it is given must outlive it.
class Pairing {
public:
    Pairing(const Slot& slot, const classad::Ad* job, const Catalogue& catalogue, const Settings& settings,
            Moment& moment);
    Pairing(const Pairing&) = delete;
    Pairing& operator=(const Pairing&) = delete;

    /// With the slot as MY.
    classad::Value evaluate(const classad::Expression& expression);
    /// With the job as MY.
    classad::Value evaluateForJob(const classad::Expression& expression);
    classad::Value ofSlot(const classad::Name& name);
    classad::Value ofJob(const classad::Name& name);

    /// The slot's attributes as they are now.
    classad::Ad slotAd() const;

    /// The shortest among all that was evaluated.
    Lifetime lifetime() const;
    void shorten(Lifetime lifetime) { m_lifetime = std::max(m_lifetime, lifetime); }

private:
    class SlotAd final : public classad::Attributes {
    public:
        explicit SlotAd(Pairing& pairing) : m_pairing(pairing) {}
        classad::Binding find(const classad::Name& name) const override;

    private:
        Pairing& m_pairing;
    };

    class JobAd final : public classad::Attributes {
    public:
        explicit JobAd(Pairing& pairing) : m_pairing(pairing) {}
        classad::Binding find(const classad::Name& name) const override;

    private:
        Pairing& m_pairing;
    };

    const classad::Attributes* jobAd() const { return m_job != nullptr ? &m_jobAd : nullptr; }

    /// `describe` says what was evaluated, should it have run away.
    template <typename Describe>
    classad::Value metered(classad::Value value, Describe describe);

    SlotView m_view;
    const classad::Ad* m_job;
    SlotAd m_slotAd{*this};
    JobAd m_jobAd{*this};
    classad::Environment m_environment;
    Meter& m_meter;
    Lifetime m_lifetime = Lifetime::Run;
};

} // namespace quotalab
