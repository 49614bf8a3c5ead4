#include "core/fetch/fetch.h"

#include "core/base/files.h"
#include "core/base/folder.h"
#include "core/base/meter.h"
#include "core/classad/ad_reader.h"
#include "core/config/config_loader.h"
#include "core/fetch/projection.h"
#include "core/fetch/remote_config.h"
#include "core/import/daemons.h"
#include "core/import/summary.h"
#include "core/scenario/history.h"

#include <algorithm>

namespace quotalab {
namespace {

/// These are the parts of the work, and each has an equal part of the progress.
enum class Stage { Daemons, Config, Samples, Ads, Import, End };

/// One file of ads, and how to get it.
struct AdQuery {
    std::string file;
    Question question;
    Side side = Side::Slot;
    std::optional<std::int64_t> limit{};
    std::string consequence{}; ///< This follows if it fails. Without one, the failure is an error.
    /// These are the options that the file was last asked for with.
    std::vector<std::string> askedWith{};
    std::int64_t ads = 0;
    bool hasFailed = false;
};

class Fetcher {
public:
    Fetcher(const FetchRequest& request, const FetchProgress& progress, std::string folder)
        : m_request(request), m_progress(progress), m_folder(std::move(folder) + "/"),
          m_tools(request.pool, request.timeLimit, [this](const std::string& subject) { return tell(subject); }) {}

    Outcome<Import> fetch() && {
        if (!listDaemons() || !takeConfig() || !takeAds()) {
            return {{}, std::move(m_problems)};
        }
        enter(Stage::Import);
        Scenario blank;
        blank.config.localName = m_remote.config.localName;
        blank.config.negotiators = m_remote.config.negotiators;
        Outcome<Import> outcome = importFiles(m_files, blank, [this](std::int64_t done, std::int64_t total) {
            m_partOfStage = static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total, 1));
            return tell("the ads");
        });
        outcome.problems.insert(outcome.problems.begin(), m_problems.begin(), m_problems.end());
        if (outcome.value) {
            addOwnSummary(outcome.value->summary);
        }
        return outcome;
    }

private:
    bool tell(const std::string& subject) const {
        constexpr double steps = 1000;
        return !m_progress ||
               m_progress(subject, static_cast<std::int64_t>((static_cast<double>(m_stage) + m_partOfStage) * steps),
                          static_cast<std::int64_t>(static_cast<double>(Stage::End) * steps));
    }

    void enter(Stage stage) {
        m_stage = stage;
        m_partOfStage = 0;
    }

    /// Returns whether the tool answered and its file could be read.
    bool read(const Question& question, const std::string& file, const std::function<void(const AdView&)>& visit,
              const std::string& consequence = "") {
        if (const std::optional<Problem> failure = m_tools.saveAnswer(question, m_folder + file)) {
            m_problems.push_back(consequence.empty() ? *failure : tolerated(*failure, consequence));
            return false;
        }
        bool isStopped = false;
        // The import reads the file again, and reports what is wrong in it.
        classad::readAds(
            m_folder + file, [&](classad::Ad&& ad, int /*line*/) { visit(AdView(ad)); },
            [&](std::int64_t /*done*/, std::int64_t /*total*/) { return !(isStopped = !tell(question.subject)); });
        if (isStopped) {
            throw Stopped();
        }
        return true;
    }

    bool listDaemons() {
        Daemons seen;
        const auto list = [&](const char* option, const std::string& plural, std::vector<DaemonAd>& daemons) {
            const Question question{"condor_status",
                                    {option, "-long", "-attributes", "MyType,Name,MyAddress,CondorVersion"},
                                    "the list of " + plural};
            const bool isRead = read(question, plural + ".long", [&](const AdView& ad) {
                seen.see(ad.kind(), ad);
                daemons.push_back({ad.text("Name"), ad.text("MyAddress")});
            });
            std::ranges::sort(daemons, {}, &DaemonAd::name);
            return isRead;
        };
        if (!list("-negotiator", "negotiators", m_daemons.negotiators) ||
            !list("-schedd", "schedds", m_daemons.schedds)) {
            return false;
        }
        m_daemons.version = seen.version().value_or(m_daemons.version);
        if (!m_daemons.negotiators.empty()) {
            m_files.add(m_folder + "negotiators.long");
        }
        return !m_request.configFiles.empty() || (list("-defrag", "defrags", m_daemons.defrags) && listStartds());
    }

    /// Machines that are alike in what their ads show are taken to share a config, so one of each kind is asked.
    bool listStartds() {
        constexpr std::size_t mostAsked = 8;
        const std::vector<std::string> telling{"TotalCpus", "SlotType",      "OpSysAndVer",
                                               "UidDomain", "CondorVersion", "MaxJobRetirementTime"};
        std::string attributes = "Name,MyAddress";
        for (const std::string& name : telling) {
            attributes += "," + name;
        }
        struct Kind {
            DaemonAd first;
            std::int64_t machines = 0;
        };
        std::map<std::string, Kind> kinds;
        const Question question{
            "condor_status",
            {"-constraint", "SlotID =?= 1 && DynamicSlot =!= true", "-long", "-attributes", attributes},
            "the list of execute machines"};
        const bool isRead = read(question, "startds.long", [&](const AdView& ad) {
            std::string key;
            for (const std::string& name : telling) {
                key += ad.expression(name).value_or("") + "\n";
            }
            Kind& kind = kinds[key];
            if (++kind.machines == 1 || ad.text("Name") < kind.first.name) {
                kind.first = {ad.text("Name"), ad.text("MyAddress")};
            }
        });
        std::vector<Kind> commonest;
        std::ranges::transform(kinds, std::back_inserter(commonest), [](const auto& entry) { return entry.second; });
        std::ranges::stable_sort(commonest, std::greater(), &Kind::machines);
        commonest.resize(std::min(commonest.size(), mostAsked));
        std::ranges::transform(commonest, std::back_inserter(m_daemons.startds), &Kind::first);
        return isRead;
    }

    bool takeConfig() {
        enter(Stage::Config);
        if (!m_request.configFiles.empty()) {
            const InputFiles given(m_request.configFiles);
            Outcome<Config> loaded = ConfigLoader(given).load({.text = "", .version = m_daemons.version});
            m_files.insert(m_files.end(), given.begin(), given.end());
            m_remote.config = loaded.value.value_or(Config());
            append(m_problems, loaded.value ? Problems() : loaded.problems);
            return loaded.value.has_value();
        }
        auto [remote, problems] = askForConfig(m_daemons, m_tools);
        if (!remote) {
            append(m_problems, problems);
            m_problems.push_back(
                {Severity::Error,
                 "no-config",
                 {},
                 std::string(problems.empty() ? "The collector knows no negotiator, so none" : "No negotiator") +
                     " gave its config. Give a copy of the central manager's config files instead."});
            return false;
        }
        m_remote = std::move(*remote);
        append(m_problems, m_remote.warnings);
        append(m_problems, writeFile(m_files.add(m_folder + "pool.conf").path(), m_remote.config.text));
        return !hasErrors(m_problems);
    }

    /// The history comes last, so that a job which ends meanwhile is in it or in the queue.
    std::vector<AdQuery> queries() const {
        std::vector<AdQuery> all{{"status.long", {"condor_status", {}, "the slots"}, Side::Slot}};
        const std::string since = "EnteredCurrentStatus < time() - " + std::to_string(m_request.historyHours * 3600);
        for (const bool isPast : {false, true}) {
            for (std::size_t index = 0; index < m_daemons.schedds.size(); ++index) {
                const std::string& name = m_daemons.schedds[index].name;
                const std::string ending = "-" + std::to_string(index + 1) + ".long";
                if (!isPast) {
                    all.push_back({"q" + ending,
                                   {"condor_q", {"-name", name, "-allusers"}, "the queue of " + name},
                                   Side::Job,
                                   std::nullopt,
                                   "Its idle jobs are left out."});
                } else if (m_request.historyHours > 0) {
                    all.push_back({"history" + ending,
                                   {"condor_history", {"-name", name, "-since", since}, "the history of " + name},
                                   Side::Job,
                                   m_request.mostPastJobs,
                                   "Its past jobs are left out."});
                }
            }
        }
        return all;
    }

    void ask(AdQuery& query, Projection& projection, std::optional<std::int64_t> limit) {
        Question question = query.question;
        query.askedWith = projection.optionsFor(query.side);
        question.arguments.insert(question.arguments.end(), query.askedWith.begin(), query.askedWith.end());
        if (limit) {
            question.arguments.insert(question.arguments.end(), {"-limit", std::to_string(*limit)});
        }
        query.ads = 0;
        const auto visit = [&](const AdView& ad) {
            ++query.ads;
            projection.see(query.side, ad);
        };
        query.hasFailed = !read(question, query.file, visit, query.consequence);
    }

    /// Asks again whatever was asked for too few attributes. Returns whether there was any such.
    bool askOutdated(std::vector<AdQuery>& all, Projection& projection, std::optional<std::int64_t> sample) {
        bool anyAsked = false;
        for (std::size_t index = 0; index < all.size() && !hasErrors(m_problems); ++index) {
            AdQuery& query = all[index];
            m_partOfStage = std::max(m_partOfStage, static_cast<double>(index) / static_cast<double>(all.size()));
            if (!query.hasFailed && query.askedWith != projection.optionsFor(query.side)) {
                ask(query, projection, sample ? std::min(*sample, query.limit.value_or(*sample)) : query.limit);
                anyAsked = true;
            }
        }
        return anyAsked;
    }

    /// Samples show which attributes the expressions read, so that all the ads are usually asked for only once.
    bool takeAds() {
        constexpr std::int64_t sampleSize = 200;
        Projection projection(m_remote.config);
        std::vector<AdQuery> all = queries();
        enter(Stage::Samples);
        while (askOutdated(all, projection, sampleSize)) {
        }
        enter(Stage::Ads);
        for (AdQuery& query : all) {
            query.askedWith.clear();
        }
        takePriorities();
        while (askOutdated(all, projection, std::nullopt)) {
        }
        for (const AdQuery& query : all) {
            if (query.ads > 0 && !query.hasFailed) {
                m_files.add(m_folder + query.file);
            }
            if (query.ads == query.limit) {
                m_remote.summary.push_back("Took only the last " + counted(query.ads, "job", "jobs") + " of " +
                                           query.question.subject + ", which is the limit.");
            }
        }
        if (all.front().ads == 0 && !hasErrors(m_problems)) {
            m_problems.push_back({Severity::Error, "no-slots", {"condor_status"}, "The collector knows no slot."});
        }
        return !hasErrors(m_problems);
    }

    void takePriorities() {
        if (m_daemons.negotiators.empty() || hasErrors(m_problems)) {
            return;
        }
        Question question{"condor_userprio", {"-allusers", "-long"}, "the priorities"};
        if (m_daemons.negotiators.size() > 1 && !m_remote.negotiator.empty()) {
            question.arguments.insert(question.arguments.end(), {"-name", m_remote.negotiator, "-negotiator"});
        }
        bool anyAd = false;
        const auto note = [&](const AdView& /*ad*/) { anyAd = true; };
        if (read(question, "userprio.long", note, "Every submitter is taken to be new.") && anyAd) {
            m_files.add(m_folder + "userprio.long");
        }
    }

    void addOwnSummary(std::vector<std::string>& summary) const {
        if (m_remote.hasExecuteKnobs) {
            std::erase(summary, worklifeAssumption(readSettings(m_remote.config).settings));
        }
        summary.insert(summary.begin(), m_remote.summary.begin(), m_remote.summary.end());
    }

    const FetchRequest& m_request;
    const FetchProgress& m_progress;
    std::string m_folder; ///< It ends in a slash.
    Tools m_tools;
    Stage m_stage = Stage::Daemons;
    double m_partOfStage = 0;
    PoolDaemons m_daemons;
    RemoteConfig m_remote; ///< If config files are given, it has only their config.
    InputFiles m_files;    ///< These are to be imported.
    Problems m_problems;
};

/// The folder is about to go, so its name would only mislead.
void forgetFolder(const std::string& folder, Outcome<Import>& outcome) {
    const auto shorten = [&](std::string& path) { path.erase(0, path.starts_with(folder) ? folder.size() + 1 : 0); };
    for (Problem& problem : outcome.problems) {
        shorten(problem.where.file);
    }
    if (!outcome.value) {
        return;
    }
    outcome.value->adSources.clear();
    Scenario& scenario = outcome.value->scenario;
    for (ConfigFile& file : scenario.config.earlierFiles) {
        shorten(file.name);
    }
    if (scenario.history) {
        History history = *scenario.history;
        history.config = scenario.config;
        scenario.history = SharedHistory(std::move(history));
    }
}

} // namespace

Outcome<Import> fetchPool(const FetchRequest& request, const FetchProgress& progress) {
    try {
        if (!request.keptIn.empty()) {
            const Problems problems = makeFolder(request.keptIn);
            return problems.empty() ? Fetcher(request, progress, request.keptIn).fetch()
                                    : Outcome<Import>{{}, problems};
        }
        const ScratchFolder folder;
        if (!folder.failure().empty()) {
            return {{},
                    {{Severity::Error,
                      "unwritable-file",
                      {temporaryRoot()},
                      "Cannot make a temporary folder here: " + folder.failure() + "."}}};
        }
        Outcome<Import> outcome = Fetcher(request, progress, folder.path()).fetch();
        forgetFolder(folder.path(), outcome);
        return outcome;
    } catch (const Stopped&) {
        return {};
    }
}

} // namespace quotalab
