#pragma once

#include "core/config/settings.h"
#include "core/import/ad_view.h"
#include "core/import/readings.h"
#include "core/match/reach.h"
#include "core/scenario/scenario.h"

#include <set>

namespace quotalab {

/// Chooses the attributes that a scenario keeps: those that negotiation can read, less the secret ones and those that
/// the scenario or the simulation holds in another form. Show it every ad, then settle() it, then ask.
class AttributeFilter {
public:
    explicit AttributeFilter(const Settings& settings);

    /// Whether survey() needs this attribute even where it is a literal.
    static bool surveysLiteral(std::string_view name);
    void survey(Side side, const AdView& ad);
    /// For the side that comes from a scenario and not from ads.
    void survey(const MachineClass& machines);
    void survey(const Batch& batch);
    /// For slots whose jobs are not known yet: keeps what condor_submit's own requirements ask about.
    void expectAnyJobs() { m_anyJobs = true; }
    void settle();

    bool reads(Side side, std::string_view name) const;
    AttributeTexts kept(Side side, const AdView& ad) const;
    const Readings& readings() const { return m_readings; }

private:
    void requireKnobs(const Settings& settings);
    bool keeps(Side side, const classad::Name& name) const;
    void hideOwnDomains(const AdView& slot, AttributeTexts& texts) const;
    void define(Side side, const classad::Attribute& attribute);
    void defineTexts(Side side, const AttributeTexts& texts);

    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;
    Reach m_reach;
    Readings m_readings;
    std::vector<classad::Expression> m_rankKnobs;
    std::map<Side, std::unordered_set<classad::Ad::Entry>> m_latelySurveyed;
    std::set<std::string> m_jobsDomains;
    mutable std::map<Side, std::unordered_map<classad::Name, bool, classad::Name::Hash>> m_decisions; ///< Of keeps().
    Names m_heldForSlots;
    Names m_heldForJobs;
    bool m_anyJobs = false;
};

} // namespace quotalab
