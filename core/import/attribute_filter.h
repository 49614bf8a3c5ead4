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
    AttributeFilter();

    /// Whether survey() needs this attribute even where it is a literal.
    static bool surveysLiteral(std::string_view name);
    void survey(Side side, const AdView& ad);
    /// These survey a scenario's machines or jobs, where the files have no ads of that kind.
    void survey(const MachineClass& machines);
    void survey(const Batch& batch);
    /// Call this if no jobs are known yet. Slots then keep what condor_submit's own requirements ask about.
    void expectAnyJobs() { m_anyJobs = true; }
    void settle(const Settings& settings);

    bool reads(Side side, std::string_view name) const;
    /// Whether the job's RequestCpus or RequestMemory reads something that a slot has, as a whole-node job's does. Ask
    /// this after keptOfSlot() has seen the slots.
    bool dependsOnSlot(const AdView& job, const classad::Name& request) const;
    /// A slot's retirement time, vacate time and claim life are left out where the config says the same, so that an
    /// edit of the config takes effect.
    AttributeTexts keptOfSlot(const AdView& slot) const;
    /// Keeps only what a match of this very job can read, so that one job's expressions split no other job's batch.
    /// A RequestDisk that AdView::diskRequest() gives is left out.
    AttributeTexts keptOfJob(const AdView& job) const;
    const Readings& readings() const { return m_readings; }

private:
    void require(Side side, const auto& nameOrExpression) {
        m_reach.require(side, nameOrExpression);
        m_poolReach.require(side, nameOrExpression);
    }
    void noteResource(const std::string& resource);
    /// Whether this attribute of a job asks for a resource that a slot may have to give it.
    bool isCarved(const classad::Name& request) const;
    /// What the pool's expressions and this job's can read. It is valid until the next call.
    const Reach& reachOf(const AdView& job) const;
    void requireKnob(const std::optional<classad::Expression>& knob);
    void requireKnobs(const Settings& settings);
    void requireDefragKnobs(const DefragSettings& defrag);
    bool becomesANumber(const classad::Name& name, const AdView& job) const;
    void keepOwnPolicies(const AdView& slot, AttributeTexts& texts) const;
    bool keeps(Side side, const classad::Name& name) const;
    void hideOwnDomains(const AdView& slot, AttributeTexts& texts) const;
    void define(Side side, const classad::Attribute& attribute);
    void defineTexts(Side side, const AttributeTexts& texts);

    using Names = std::unordered_set<classad::Name, classad::Name::Hash>;
    Reach m_reach;                                               ///< Through the expressions of all slots and all jobs.
    Reach m_poolReach;                                           ///< Through those of the slots alone.
    mutable std::unordered_map<std::string, Reach> m_jobReaches; ///< By the text of a job's expressions.
    Reach m_sizeReach; ///< It is m_reach, and what jobs' RequestCpus and RequestMemory read.
    std::map<std::string, classad::Attribute> m_sizeRequests; ///< Those that are expressions, by name and text.
    Names m_machineAttributes;                                ///< Those of the surveyed machine classes.
    std::vector<std::pair<classad::Name, SlotSeconds>> m_configuredPolicies;
    Names m_computedRequests; ///< The Request attributes that are expressions in some job.
    Names m_resourceRequests; ///< Those for the further resources of some slot.
    bool m_knowsThePool = false;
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
