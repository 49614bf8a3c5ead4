#include "core/negotiator/submitter_constraint.h"

#include "core/base/text.h"

namespace quotalab {
namespace {

class SubmitterAttributes final : public classad::Attributes {
public:
    SubmitterAttributes(const SubmitterAd& ad, const Catalogue& catalogue) : m_ad(ad), m_catalogue(catalogue) {}

    classad::Binding find(const classad::Name& name) const override {
        using classad::Value;
        const auto is = [&](std::string_view spelling) { return equalIgnoringCase(name.spelling(), spelling); };
        if (is("Name") || is("MyType")) {
            return Value::string(is("Name") ? m_catalogue.submitters[m_ad.submitter] : "Submitter");
        }
        if (is("ScheddName") || is("Machine")) {
            const std::string& schedd = m_catalogue.schedds[m_catalogue.queues[m_ad.queue].schedd];
            return Value::string(is("Machine") ? schedd.substr(schedd.find('@') + 1) : schedd);
        }
        if (is("IdleJobs") || is("RunningJobs")) {
            return Value::integer(is("IdleJobs") ? m_ad.idleJobs : m_ad.runningJobs);
        }
        if (is("WeightedIdleJobs") || is("WeightedRunningJobs")) {
            return Value::real(is("WeightedIdleJobs") ? m_ad.weightedIdleJobs : m_ad.weightedRunningJobs);
        }
        return {};
    }

private:
    const SubmitterAd& m_ad;
    const Catalogue& m_catalogue;
};

} // namespace

bool passesSubmitterConstraint(const SubmitterAd& ad, const Matcher& matcher) {
    const Catalogue& catalogue = matcher.catalogue();
    const std::optional<classad::Expression>& constraint = matcher.plan().settings.submitterConstraint;
    if (!constraint) {
        return true;
    }
    const SubmitterAttributes attributes(ad, catalogue);
    const std::int64_t now = catalogue.timestamp(matcher.now());
    Random random = Random(catalogue.seed).branch(ad.queue.index()).branch(static_cast<std::uint64_t>(now));
    classad::Environment environment{.now = now, .utcOffset = catalogue.utcOffset, .random = &random};
    const bool passes = classad::evaluate(*constraint, &attributes, nullptr, environment).isTrue();
    if (environment.ranAway) {
        matcher.meter().refuse("NEGOTIATOR_SUBMITTER_CONSTRAINT " + std::string(classad::runawayCause));
    }
    matcher.meter().tick(1 + static_cast<std::int64_t>(environment.steps) / 32);
    return passes;
}

} // namespace quotalab
