#pragma once

#include "core/config/settings.h"
#include "core/match/reach.h"
#include "core/scenario/import/ad_view.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Chooses the attributes that a scenario keeps: those that negotiation can read, less the secret ones and those that
/// the scenario or the simulation holds in another form. Show it every ad before asking it anything.
class AttributeFilter {
public:
    explicit AttributeFilter(const Settings& settings);

    void survey(Side side, const AdView& ad);
    /// For the side that comes from a scenario and not from ads.
    void survey(const MachineClass& machines);
    void survey(const Batch& batch);
    /// For slots whose jobs are not known yet: keeps what condor_submit's own requirements ask about.
    void expectAnyJobs() { m_anyJobs = true; }

    bool reads(Side side, std::string_view name) const;
    AttributeTexts kept(Side side, const AdView& ad) const;

private:
    void requireKnobs(const Settings& settings);
    void define(Side side, const classad::Attribute& attribute);
    void defineTexts(Side side, const AttributeTexts& texts);

    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;
    Reach m_reach;
    Names m_heldForSlots;
    Names m_heldForJobs;
    bool m_anyJobs = false;
};

} // namespace quotalab
