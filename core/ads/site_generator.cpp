#include "core/ads/site_generator.h"

#include "core/ads/ad_texts.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/scenario/scenario.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

using std::to_string;

constexpr std::int64_t siteClock = StartTime().sinceEpoch;
constexpr std::int64_t siteCoresAMachine = 64;

std::string parentGroupName(std::int64_t number) {
    return "group_v" + to_string(number);
}

AdText overridden(AdText ad, const AdText& changes) {
    for (const auto& change : changes) {
        if (const auto found = std::ranges::find(ad, change.first, &AdText::value_type::first); found != ad.end()) {
            *found = change;
        } else {
            ad.push_back(change);
        }
    }
    return ad;
}

/// The ad of a partitionable slot for `part` 0, and of a dynamic one for 1.
AdText siteSlotAd(std::int64_t part) {
    return overridden(bareAd({.slot = SlotKind::Partitionable, .claimed = true, .cpus = siteCoresAMachine}, part),
                      {{"FileSystemDomain", R"("example.org")"},
                       {"WithinResourceLimits",
                        "(MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= "
                        "MY.Memory && MY.Disk > 0 && TARGET.RequestDisk <= MY.Disk)"}});
}

AdText siteJobAd() {
    return overridden(bareAd({.type = AdType::Job}, 0),
                      {{"FileSystemDomain", R"("example.org")"},
                       {"Requirements", R"((TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && )"
                                        "(TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && "
                                        "(TARGET.FileSystemDomain == MY.FileSystemDomain)"}});
}

class SiteWriter {
public:
    SiteWriter(const SiteOrder& order, const std::function<bool(std::string_view)>& write)
        : m_order(order), m_write(write), m_random(order.seed) {}

    void run() {
        constexpr std::int64_t jobsACluster = 60;
        std::vector<Job> clusters(static_cast<std::size_t>(std::max<std::int64_t>(m_order.jobCount / jobsACluster, 1)));
        std::ranges::generate(clusters, [this] { return newCluster(); });
        for (std::int64_t number = 1; m_slotCount < m_order.slotCount && m_goOn; ++number) {
            writeFullMachine(number, clusters);
        }
        while (m_jobCount < m_order.jobCount && m_goOn) {
            Job& cluster = oneOf(clusters);
            for (auto left = std::min(m_order.jobCount - m_jobCount, between(1, jobsACluster)); left > 0; --left) {
                writeJob(nextJobOf(cluster), {});
                ++m_jobCount;
            }
        }
        writeHistory();
    }

private:
    struct Size {
        std::int64_t cpus = 0;
        std::int64_t memory = 0;
        std::int64_t disk = 0;

        AdText attributes(const std::string& prefix) const {
            return {{prefix + "Cpus", to_string(cpus)},
                    {prefix + "Memory", to_string(memory)},
                    {prefix + "Disk", to_string(disk)}};
        }
    };

    /// A cluster is held as the next job that it will have.
    struct Job {
        std::int64_t cluster = 0;
        std::int64_t process = 0;
        std::string group;
        std::string user;
        Size request;
        std::int64_t queuedAt = 0;

        std::string globalId() const {
            return inQuotes("submit.example.org#" + to_string(cluster) + "." + to_string(process) + "#" +
                            to_string(queuedAt));
        }
    };

    std::int64_t between(std::int64_t least, std::int64_t most) { return least + m_random.below(most - least + 1); }

    template <typename List>
    std::ranges::range_reference_t<List> oneOf(List& list) {
        return list[static_cast<std::size_t>(m_random.below(std::ssize(list)))];
    }

    std::int64_t randomDisk() { return between(1, 4000) * 2048; }

    /// The sum of twelve uniform numbers is nearly normal, with a variance of 1.
    double nearlyNormal() {
        double sum = -6;
        for (int term = 0; term < 12; ++term) {
            sum += m_random.fraction();
        }
        return sum;
    }

    Job newCluster() {
        constexpr std::array<std::int64_t, 10> coreCounts{1, 1, 1, 1, 1, 1, 1, 1, 4, 8};
        const std::int64_t user = m_random.below(std::clamp<std::int64_t>(m_order.slotCount / 50, 20, 500));
        const std::int64_t cpus = oneOf(coreCounts);
        return {.cluster = ++m_clusterCount,
                .group = siteTree.leafName(user % siteTree.leafCount()),
                .user = "u" + to_string(user),
                .request = {.cpus = cpus, .memory = cpus * between(500, 3500), .disk = randomDisk()},
                .queuedAt = siteClock - between(8000, 90'000)};
    }

    Job nextJobOf(Job& cluster) {
        Job job = cluster;
        ++cluster.process;
        job.request.disk = m_order.diskPerJob ? randomDisk() : job.request.disk;
        return job;
    }

    void write(const AdText& ad) { m_goOn = m_goOn && m_write(inLongForm(ad)); }

    void writeJob(const Job& job, const AdText& more) {
        AdText ad = overridden(m_jobAd, {{"ClusterId", to_string(job.cluster)},
                                         {"ProcId", to_string(job.process)},
                                         {"GlobalJobId", job.globalId()},
                                         {"QDate", to_string(job.queuedAt)},
                                         {"Owner", inQuotes(job.user)},
                                         {"User", inQuotes(job.user + "@example.org")},
                                         {"AcctGroup", inQuotes(job.group)},
                                         {"AcctGroupUser", inQuotes(job.user)},
                                         {"AccountingGroup", inQuotes(job.group + "." + job.user)}});
        write(overridden(overridden(std::move(ad), job.request.attributes("Request")), more));
    }

    /// `own` has what the slots of this machine have in common.
    void writeRunningJob(const Job& job, const Size& size, const std::string& slotName, const AdText& own,
                         bool isPreferred) {
        const std::int64_t age = between(10, 7000);
        const std::string user = inQuotes(job.user + "@example.org");
        write(overridden(overridden(overridden(m_dynamicAd, own), size.attributes("")),
                         {{"Name", inQuotes(slotName)},
                          {"RemoteUser", user},
                          {"RemoteOwner", user},
                          {"RemoteGroup", inQuotes(job.group)},
                          {"AccountingGroup", inQuotes(job.group + "." + job.user + "@example.org")},
                          {"CurrentRank", isPreferred ? "1.0" : "0.0"},
                          {"GlobalJobId", job.globalId()},
                          {"JobStart", to_string(siteClock - age)},
                          {"EnteredCurrentState", to_string(siteClock - age)},
                          {"TotalJobRunTime", to_string(age)}}));
        writeJob(job, {{"JobStatus", "2"}, {"RemoteHost", inQuotes(slotName)}});
        ++m_slotCount;
        ++m_jobCount;
    }

    /// Starts jobs of random clusters on a new machine, until one does not fit.
    void writeFullMachine(std::int64_t number, std::vector<Job>& clusters) {
        constexpr std::array<std::int64_t, 3> memorySizes{192'000, 257'000, 385'000};
        constexpr std::int64_t memoryStep = 128;
        const std::string host = "node" + to_string(number) + ".example.org";
        const std::string preferred = number <= m_order.rankedMachines ? siteTree.leafName(0) : "";
        const AdText own{{"Machine", inQuotes(host)},
                         {"Rank", preferred.empty() ? "0.0" : "TARGET.AcctGroup =?= " + inQuotes(preferred)}};
        const std::int64_t memory = oneOf(memorySizes);
        const Size whole{siteCoresAMachine, memory + between(0, 40), 900'000'000 + between(0, 10'000'000)};
        Size left = whole;
        for (std::int64_t part = 1;; ++part) {
            const Job job = nextJobOf(oneOf(clusters));
            Size size = job.request;
            size.memory = (size.memory + memoryStep - 1) / memoryStep * memoryStep;
            if (size.cpus > left.cpus || size.memory > left.memory || size.disk > left.disk) {
                break;
            }
            left = {left.cpus - size.cpus, left.memory - size.memory, left.disk - size.disk};
            writeRunningJob(job, size, "slot1_" + to_string(part) + "@" + host, own, job.group == preferred);
        }
        AdText ad = overridden(overridden(m_machineAd, own), {{"Name", inQuotes("slot1@" + host)}});
        write(overridden(overridden(std::move(ad), left.attributes("")), whole.attributes("TotalSlot")));
        ++m_slotCount;
    }

    /// The past jobs were submitted in the course of the day before yesterday. Their run times are lognormal.
    void writeHistory() {
        constexpr std::int64_t day = 86'400;
        constexpr std::array medianRuntimes{600.0, 1800.0, 3600.0, 7200.0, 14'400.0};
        for (std::int64_t written = 0; written < m_order.pastJobCount && m_goOn;) {
            Job cluster = newCluster();
            cluster.queuedAt = siteClock - 2 * day + day * written / m_order.pastJobCount;
            const double median = oneOf(medianRuntimes);
            const std::int64_t end = std::min(m_order.pastJobCount, written + between(1, 120));
            for (; written < end; ++written) {
                const std::int64_t runtime = std::llround(median * std::exp(nearlyNormal() / 2));
                const std::int64_t start = cluster.queuedAt + between(10, 3000);
                writeJob(nextJobOf(cluster), {{"JobStatus", "4"},
                                              {"JobCurrentStartDate", to_string(start)},
                                              {"CompletionDate", to_string(start + runtime)},
                                              {"LastRemoteWallClockTime", to_string(runtime)}});
            }
        }
    }

    const SiteOrder& m_order;
    const std::function<bool(std::string_view)>& m_write;
    Random m_random;
    AdText m_machineAd = siteSlotAd(0);
    AdText m_dynamicAd = siteSlotAd(1);
    AdText m_jobAd = siteJobAd();
    std::int64_t m_clusterCount = 0;
    std::int64_t m_slotCount = 0;
    std::int64_t m_jobCount = 0;
    bool m_goOn = true;
};

} // namespace

std::string EvenTree::leafName(std::int64_t number) const {
    assert(number >= 0 && number < leafCount());
    return parentGroupName(number / leavesOfEach) + ".g" + to_string(number % leavesOfEach);
}

std::string EvenTree::config() const {
    std::string names;
    std::string quotas;
    const auto add = [&](const std::string& name, std::int64_t siblings) {
        names += (names.empty() ? "" : ", ") + name;
        quotas += "GROUP_QUOTA_DYNAMIC_" + name + " = " + numberText(1 / static_cast<double>(siblings)) + "\n";
    };
    for (std::int64_t number = 0; number < parents; ++number) {
        add(parentGroupName(number), parents);
    }
    for (std::int64_t number = 0; number < leafCount(); ++number) {
        add(leafName(number), leavesOfEach);
    }
    return "GROUP_NAMES = " + names + "\nGROUP_ACCEPT_SURPLUS = true\n" + quotas;
}

void generateSite(const SiteOrder& order, const std::function<bool(std::string_view ad)>& write) {
    SiteWriter(order, write).run();
}

} // namespace quotalab
