#include "core/import/unmodelled.h"

#include <QVersionNumber>

#include <array>

namespace quotalab {
namespace {

/// In the order of Unmodelled::Feature.
constexpr std::array consequences{
    "Draining is not simulated. A machine that drains stays as it was imported, and no other starts to, so large jobs "
    "may wait longer than in the real pool.",
    "Retirement time is not simulated. A preempted job gives up its slot at once, so shares move faster than in the "
    "real pool.",
    "Flocking is not simulated. Only this pool's slots and the imported jobs take part.",
    "Late materialization is not simulated. Jobs that a schedd has yet to make are missing, so demand runs out sooner "
    "than in the real pool.",
    "The parallel universe is not simulated. Each of its jobs takes one slot.",
};

bool isOff(std::string_view value) {
    value = trimmed(value);
    return value.empty() || value == "0" || value == "0.0" || value == "-1" || equalIgnoringCase(value, "false") ||
           equalIgnoringCase(value, "undefined") || value == "\"\"";
}

} // namespace

void Unmodelled::note(Feature feature, const AdView& ad, const char* attribute) {
    if (!m_signs.contains(feature) && !isOff(ad.expression(attribute).value_or(""))) {
        const std::string name = ad.text(ad.has("Name") ? "Name" : "GlobalJobId");
        m_signs[feature].words = attribute + std::string(" in ") + (name.empty() ? "an ad" : "the ad of " + name);
    }
}

void Unmodelled::see(AdKind kind, const AdView& ad) {
    constexpr std::int64_t parallelUniverse = 11;
    if (kind == AdKind::Slot) {
        note(Feature::Draining, ad, ad.is("State", "Drained") ? "State" : "Draining");
        note(Feature::Retirement, ad, "MaxJobRetirementTime");
        seeVersion(ad);
    } else if (kind == AdKind::Job) {
        note(Feature::Flocking, ad, "FlockTo");
        note(Feature::Flocking, ad, "RemotePool");
        for (const char* name : {"JobMaterializeLimit", "JobMaterializeMaxIdle", "JobMaterializeDigestFile"}) {
            note(Feature::LateMaterialization, ad, name);
        }
        if (ad.whole("JobUniverse") == parallelUniverse) {
            note(Feature::ParallelJobs, ad, "JobUniverse");
        }
    } else if (kind == AdKind::Submitter) {
        note(Feature::Flocking, ad, "FlockedJobs");
    } else if (ad.is("MyType", "Scheduler")) {
        note(Feature::Flocking, ad, "TotalFlockedJobs");
        note(Feature::LateMaterialization, ad, "JobsUnmaterialized");
    } else if (ad.is("MyType", "Defrag")) {
        m_signs.try_emplace(Feature::Draining, Sign{"the ad of a condor_defrag"});
    } else if (ad.is("MyType", "Negotiator")) {
        m_olderVersion.clear();
        m_sawNegotiator = false;
        seeVersion(ad);
        m_sawNegotiator = true;
    }
}

/// The negotiator's version is the one that counts. Without its ad, the slots' is the best guess.
void Unmodelled::seeVersion(const AdView& ad) {
    if (m_sawNegotiator || !m_olderVersion.empty()) {
        return;
    }
    const QString text = QString::fromStdString(ad.text("CondorVersion")).section(u' ', 1, 1);
    if (const auto version = QVersionNumber::fromString(text); !version.isNull() && version < QVersionNumber(25, 7)) {
        m_olderVersion = version.toString().toStdString();
    }
}

void Unmodelled::see(const config::ParsedConfig& parsed) {
    const config::Definition* drainingRate = parsed.macros.find("DEFRAG_DRAINING_MACHINES_PER_HOUR");
    const bool defragIsOff = drainingRate != nullptr && isOff(drainingRate->value);
    const std::map<std::string, config::Definition> inOrder(parsed.macros.definitions().begin(),
                                                            parsed.macros.definitions().end());
    for (const auto& [name, definition] : inOrder) {
        if (isOff(definition.value)) {
            continue;
        }
        const Sign sign{definition.name + " in the config", parsed.locate(definition)};
        const bool startsDefrag =
            name == "daemon_list" && lowerCase(definition.value).find("defrag") != std::string::npos;
        if ((name.starts_with("defrag_") || startsDefrag) && !defragIsOff) {
            m_signs.try_emplace(Feature::Draining, sign);
        } else if (name == "maxjobretirementtime") {
            m_signs.try_emplace(Feature::Retirement, sign);
        } else if (name == "flock_to" || name == "flock_from") {
            m_signs.try_emplace(Feature::Flocking, sign);
        }
    }
}

Problems Unmodelled::warnings() const {
    Problems problems;
    for (const auto& [feature, sign] : m_signs) {
        problems.push_back({Severity::Warning, "not-modelled", sign.where,
                            "Found " + sign.words + ". " + consequences[static_cast<std::size_t>(feature)]});
    }
    if (!m_olderVersion.empty()) {
        problems.push_back({Severity::Warning,
                            "older-htcondor",
                            {},
                            std::string(m_sawNegotiator ? "The negotiator runs" : "Some slots run") + " HTCondor " +
                                m_olderVersion +
                                ". The simulation follows 25.7, whose rules and defaults may differ."});
    }
    return problems;
}

} // namespace quotalab
