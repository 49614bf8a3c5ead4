#include "core/explanation/explanation.h"

#include "core/config/edit.h"
#include "core/explanation/refusals.h"
#include "core/explanation/surplus_flow.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

using prose::figure;

class Narrator {
public:
    Narrator(const CycleTrace& trace, GroupId group)
        : m_trace(trace), m_tree(trace.tree), m_group(group), m_own(m_tree[group].settings), m_unit(trace.settings) {}

    std::string headline() const {
        std::int64_t idle = 0;
        for (const WaitingBatch& batch : m_trace.groups[m_group].waiting) {
            idle += batch.jobs;
        }
        const bool isParent = !isRoot() && !m_tree[m_group].children.empty();
        return prose::capitalised(prose::group(m_own.name)) + (isRoot() ? " hold " : " holds ") +
               m_unit(m_trace.groups[m_group].usage) + (isParent ? " for jobs of its own" : "") + " after cycle " +
               std::to_string(m_trace.cycle) + ", with " + (idle == 0 ? "no" : figure(static_cast<double>(idle))) +
               (idle == 1 ? " job" : " jobs") + " waiting." +
               (isParent ? " Its subgroups hold " + figure(usageBelow(m_group)) + "." : "");
    }

    /// Empty for a step that the sentences on the turn cover.
    std::string of(const Step& step) const {
        const std::string size = m_unit(std::abs(step.change));
        switch (step.kind) {
        case StepKind::Configured:
            return configured(step) + countedTwice();
        case StepKind::StaticSiblings:
            return "But static quotas are served first (" + staticSiblings() + "), and its fraction is of the " +
                   figure(parentQuota().forDynamic) + " that they leave. That makes " + figure(step.total) + ".";
        case StepKind::Rescaled:
            return rescaled(step);
        case StepKind::Subgroups:
            return (isRoot() ? "The groups take " : "Its subgroups take ") + figure(-step.change) + ", which leaves " +
                   figure(step.total) +
                   (isRoot() ? " as the quota of users without one. They count as one more group."
                             : " for its own jobs.");
        case StepKind::Unused:
            return unused(step);
        case StepKind::Surplus:
            return surplus(step);
        case StepKind::Remainder:
            return "Shares are rounded down, and the spare slots are dealt out " +
                   std::string(m_trace.rules.remainders == RemainderRule::Carry ? "to the groups that are owed most"
                                                                                : "in rotation") +
                   ", so this time it is allocated " + figure(step.total) + ".";
        case StepKind::LaterRounds:
            return "Other groups cannot use all that they were allocated, so a further round passes it " + size +
                   " more (GROUP_QUOTA_MAX_ALLOCATION_ROUNDS).";
        case StepKind::Capped:
            if (!bestStanding().limit.cappedBy.valid()) {
                return "That is more than the pool has, so its turn is held to " + figure(step.total) + ".";
            }
            return (bestStanding().limit.cappedBy == m_group
                        ? "It"
                        : prose::capitalised(mentionOf(bestStanding().limit.cappedBy)) + ", above it,") +
                   " accepts no surplus and has no more room under its quota, so it is held to " + figure(step.total) +
                   " (NEGOTIATOR_STRICT_ENFORCE_QUOTA).";
        case StepKind::FractionCut:
            return "HTCondor rounds that down to " + figure(step.total) + ", so it loses " + size + ".";
        case StepKind::Unmatched:
            return "";
        case StepKind::Kept:
            return "It keeps " + size +
                   " more than it is allocated, because slots that were matched earlier stay with it until the claims "
                   "end (CLAIM_WORKLIFE).";
        case StepKind::Overshoot:
            return overshoot(step);
        case StepKind::Autoregroup:
            return "After all groups' turns, it gets " + size + " more from what is left over (GROUP_AUTOREGROUP).";
        case StepKind::Preempted:
            return "It loses " + size + " to preemption (PREEMPTION_REQUIREMENTS, or the slots' RANK).";
        case StepKind::AwaitsRetirement:
            return "It gets " + size + " of that only once the jobs there have retired (MAXJOBRETIREMENTTIME).";
        case StepKind::OtherNegotiators:
            return "The other negotiators' slots and matches change that by " + prose::signedFigure(step.change) + ".";
        case StepKind::StaleClaims:
            return "That counts " + size + " where no job runs any more, but which outdated ads still show as claimed.";
        case StepKind::Leftovers:
            return "Its schedd fills " + size + " more of the matched machines, where no quota applies " +
                   "(CLAIM_PARTITIONABLE_LEFTOVERS).";
        case StepKind::ChargedWhole:
            return "A match counts all that is free on a partitionable machine, but its jobs take " + size + " less.";
        case StepKind::ChargedToOldGroup:
            return "The accountant's charge differs by " + size +
                   " from what it runs. When a config change moves a user to another group, HTCondor before 25.10.1 "
                   "leaves the charge with the old one (GROUP_NAMES).";
        case StepKind::Reweighed:
            break;
        }
        return "The accountant's charge differs by " + size +
               " from what its slots weigh now (SLOT_WEIGHT, NEGOTIATOR_USE_SLOT_WEIGHTS, NEGOTIATOR_SLOT_CONSTRAINT).";
    }

    std::vector<std::string> turn() const {
        std::vector<std::string> sentences;
        const MatchTally tally = tallyMatches(m_trace, m_group);
        const bool waits = !m_trace.groups[m_group].waiting.empty();
        if (tally.count == 0 && !waits) {
            return sentences;
        }
        if (waits && !isRoot() && !m_own.acceptSurplus && reachedItsLimit(m_trace, m_group)) {
            sentences.push_back("It may not borrow quota that others leave unused (GROUP_ACCEPT_SURPLUS_" + m_own.name +
                                ").");
        } else if (waits && m_tree.hasGroups() && m_trace.negotiation.quotas[m_group].own == 0 &&
                   firstStanding().exact == 0) {
            sentences.emplace_back("Quota that others leave unused is shared in proportion to quota, so with none it "
                                   "gets only what no one else wants.");
        }
        sentences.push_back(
            place() + " It starts the cycle with " + m_unit(m_trace.negotiation.heldBefore[m_group]) + " and gets " +
            (tally.count == 0
                 ? "no new match."
                 : figure(static_cast<double>(tally.count)) + (tally.count == 1 ? " new match." : " new matches.")));
        return sentences;
    }

private:
    bool isRoot() const { return m_group == GroupTree::root; }
    std::string mentionOf(GroupId group) const { return prose::group(m_tree[group].settings.name); }
    const Standing& firstStanding() const { return m_trace.negotiation.rounds.front().standings[m_group]; }
    const Standing& bestStanding() const { return bestRoundOf(m_trace, m_group).standings[m_group]; }
    const GroupQuota& parentQuota() const { return m_trace.negotiation.quotas[m_tree[m_group].parent]; }

    double usageBelow(GroupId group) const {
        double usage = 0;
        for (const GroupId child : m_tree[group].children) {
            usage += m_trace.groups[child].usage + usageBelow(child);
        }
        return usage;
    }

    std::string overshoot(const Step& step) const {
        const bool filled =
            m_trace.settings.schedd.claimPartitionableLeftovers && tallyMatches(m_trace, m_group).onPartitionable;
        return "That is " + m_unit(step.change) +
               " past its limit, because a slot is matched whole, even if only part of it fits under the limit." +
               (filled
                    ? " On a partitionable machine, the schedd may then fill all of it (CLAIM_PARTITIONABLE_LEFTOVERS)."
                    : "");
    }

    std::string parentName() const {
        return m_tree[m_group].parent == GroupTree::root ? "the pool" : mentionOf(m_tree[m_group].parent);
    }

    std::string configured(const Step& step) const {
        if (isRoot()) {
            return "The pool has " + m_unit(step.total) + ".";
        }
        const std::string knob = " (" + quotaKnobName(m_own.name, m_own.quotaKind) + ").";
        if (m_own.quotaKind == QuotaKind::Dynamic &&
            step.total > m_trace.negotiation.quotas[m_group].subtree + negligible) {
            return "Its fraction is " + prose::percent(m_own.quota) + ", which of the " +
                   figure(parentQuota().subtree) + " that " + parentName() + " has would be " + m_unit(step.total) +
                   knob;
        }
        return m_own.quotaKind == QuotaKind::Static
                   ? "Its static quota is " + m_unit(step.total) + knob
                   : "Its quota is " + prose::percent(m_own.quota) + " of the " + figure(parentQuota().subtree) +
                         " that " + parentName() + " has, which is " + m_unit(step.total) + knob;
    }

    std::string countedTwice() const {
        return !isRoot() && !m_tree[m_group].children.empty() && m_trace.settings.negotiator.allowOversubscription
                   ? " Its subgroups divide that. It also keeps all of it for jobs of its own, and that second copy is "
                     "what is followed here (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)."
                   : "";
    }

    std::string staticSiblings() const {
        std::vector<std::string> names;
        for (const GroupId sibling : m_tree[m_tree[m_group].parent].children) {
            const GroupSettings& settings = m_tree[sibling].settings;
            if (settings.quotaKind == QuotaKind::Static && settings.quota > 0) {
                names.push_back(figure(settings.quota) + " for " + settings.name);
            }
        }
        return prose::listed(names);
    }

    std::string rescaled(const Step& step) const {
        const std::string result = ", so its own becomes " + figure(step.total);
        if (parentQuota().subtree <= 0) {
            return "There is no quota in " + parentName() + " to hand down" + result + ".";
        }
        if (m_trace.rules.remainders == RemainderRule::WholeSlot && step.change > -1) {
            return "Quotas are rounded down" + result + ".";
        }
        return m_own.quotaKind == QuotaKind::Static
                   ? "The static quotas in " + parentName() + " add up to more than its " +
                         figure(parentQuota().subtree) + result + " (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)."
                   : "The fractions in " + parentName() + " add up to more than 1" + result + ".";
    }

    std::string unused(const Step& step) const {
        std::string sentence =
            (step.total > 0 ? "Its own jobs ask for only " + figure(step.total) : "It has no jobs of its own") +
            ", so it gives up " + m_unit(-step.change);
        const auto takers = m_tree.hasGroups() ? surplusTakers(m_trace, m_group, -step.change) : std::vector<GroupId>();
        return sentence + (takers.empty() ? ", which no group takes." : " as surplus to " + branches(takers) + ".");
    }

    std::string surplus(const Step& step) const {
        const auto givers = surplusGivers(m_trace, m_group, step.change);
        if (step.change < 0 || givers.empty()) {
            return "Sharing out the surplus brings it to " + figure(step.total) + ".";
        }
        const bool fromAParent =
            m_trace.settings.negotiator.allowOversubscription && std::ranges::any_of(givers, [&](GroupId giver) {
                return giver != GroupTree::root && !m_tree[giver].children.empty();
            });
        return "It receives " + m_unit(step.change) + " of surplus, which is quota left unused by " + branches(givers) +
               " (GROUP_ACCEPT_SURPLUS)." +
               (fromAParent
                    ? " A parent's quota counts on top of its subgroups', so more can be allocated than the pool "
                      "has (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)."
                    : "");
    }

    std::string branches(const std::vector<GroupId>& groups) const {
        std::vector<std::string> names;
        std::ranges::transform(groups, std::back_inserter(names),
                               [this](GroupId group) { return m_tree[group].settings.name; });
        return prose::groups(names);
    }

    std::string place() const {
        if (!m_tree.hasGroups()) {
            return "There are no groups, so all submitters share one turn by priority.";
        }
        const RoundTrace& round = m_trace.negotiation.rounds.front();
        std::vector<GroupId> served;
        std::ranges::copy_if(round.order, std::back_inserter(served),
                             [&](GroupId group) { return round.standings[group].allocated > 0; });
        const auto place = std::ranges::find(served, m_group);
        if (place == served.end()) {
            return bestStanding().allocated > 0 ? "It has no turn in the first round."
                                                : "With nothing allocated, it gets no turn at matching.";
        }
        const std::string limit = bestStanding().limit.whole > m_trace.poolSize
                                      ? " may fill the whole pool"
                                      : " may fill up to " + m_unit(bestStanding().limit.whole);
        if (served.size() == 1) {
            return "No other group takes a turn at matching, and it" + limit + ".";
        }
        return "Groups take turns at matching. It is number " + std::to_string(place - served.begin() + 1) + " of " +
               std::to_string(served.size()) + " (GROUP_SORT_EXPR), and" + limit + ".";
    }

    const CycleTrace& m_trace;
    const GroupTree& m_tree;
    GroupId m_group;
    const GroupSettings& m_own;
    prose::Unit m_unit;
};

} // namespace

Explanation explain(const CycleTrace& trace, GroupId group) {
    const Narrator narrator(trace, group);
    Explanation explanation{trace.tree[group].settings.name, trace.cycle,
                            trace.groups[group].usage,       narrator.headline(),
                            waterfallOf(trace, group),       {}};
    std::vector<std::string>& sentences = explanation.sentences;
    sentences.push_back(experimentNotice(trace.rules));
    std::vector<std::string> turn = narrator.turn();
    for (const Step& step : explanation.steps) {
        if (step.kind >= StepKind::Unmatched) {
            std::ranges::move(std::exchange(turn, {}), std::back_inserter(sentences));
        }
        sentences.push_back(narrator.of(step));
        if (step.kind == StepKind::Unmatched && trace.groups[group].waiting.empty()) {
            sentences.back() = "Its jobs need " + prose::Unit(trace.settings)(-step.change) +
                               " less than its submitters' ads asked for.";
        }
    }
    std::ranges::move(turn, std::back_inserter(sentences));
    std::ranges::move(refusalSentences(trace, group), std::back_inserter(sentences));
    std::erase(sentences, "");
    return explanation;
}

} // namespace quotalab
