#pragma once

#include "core/base/meter.h"
#include "core/base/random.h"
#include "core/classad/evaluate.h"
#include "core/match/live_attributes.h"

namespace quotalab {

/// Evaluates expressions between a slot and, if there is one, a job, and notes which inputs they read.
class AdPair {
public:
    /// The sources and the meter must outlive it. random() depends only on the sources and on `purpose`, so that no
    /// result depends on which other evaluations were made.
    AdPair(const AdSources& sources, Meter& meter, std::uint64_t purpose = 0);
    AdPair(const AdPair&) = delete;
    AdPair& operator=(const AdPair&) = delete;

    /// Evaluates with the slot as MY.
    classad::Value evaluate(const classad::Expression& expression);
    /// Evaluates with the job as MY.
    classad::Value evaluateForJob(const classad::Expression& expression);
    /// Evaluates with the job as MY and no TARGET.
    classad::Value evaluateForJobAlone(const classad::Expression& expression);
    classad::Value ofSlot(const classad::Name& name);
    classad::Value ofJob(const classad::Name& name);

    /// Shows these attributes in the slot's ad too, in place of any of its own. They must outlive it.
    void addToSlot(const classad::Attributes& attributes) { m_added = &attributes; }

    /// Returns the slot's attributes as they are now.
    classad::Ad slotAd();

    Inputs inputsRead() const;
    /// Notes inputs on which the caller's own use of the results depends.
    void alsoRead(Inputs inputs) { m_inputs |= inputs; }

private:
    class SideAd final : public classad::Attributes {
    public:
        using Find = classad::Binding (AdPair::*)(const classad::Name&);
        SideAd(AdPair& pair, Find find) : m_pair(pair), m_find(find) {}
        classad::Binding find(const classad::Name& name) const override { return (m_pair.*m_find)(name); }

    private:
        AdPair& m_pair;
        Find m_find;
    };

    classad::Binding findInSlot(const classad::Name& name);
    classad::Binding findInJob(const classad::Name& name);
    const classad::Attributes* jobAd() const { return m_sources.request.valid() ? &m_jobAd : nullptr; }

    /// Counts the work. `describe` says what was evaluated, should it have run away.
    template <typename Describe>
    classad::Value metered(classad::Value value, Describe describe);

    const AdSources m_sources;
    Meter& m_meter;
    SideAd m_slotAd{*this, &AdPair::findInSlot};
    SideAd m_jobAd{*this, &AdPair::findInJob};
    const classad::Attributes* m_added = nullptr;
    Random m_random;
    classad::Environment m_environment;
    Inputs m_inputs;
};

} // namespace quotalab
