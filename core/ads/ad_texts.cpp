#include "core/ads/ad_texts.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/classad/unparse.h"
#include "core/scenario/scenario.h"

#include <algorithm>

namespace quotalab {
namespace {

using std::to_string;

constexpr std::int64_t generatedAt = StartTime().sinceEpoch;
constexpr std::int64_t sites = 4;

void extend(AdText& ad, const AdText& more) {
    ad.insert(ad.end(), more.begin(), more.end());
}

std::string nthUser(const AdOrder& order, std::int64_t number) {
    return "user" + to_string(number % order.users + 1);
}

std::string nthGroup(const AdOrder& order, std::int64_t number) {
    return order.groups.empty() ? ""
                                : order.groups[static_cast<std::size_t>(number % order.users) % order.groups.size()];
}

std::string nthAccount(const AdOrder& order, std::int64_t number) {
    return (order.groups.empty() ? "" : nthGroup(order, number) + ".") + nthUser(order, number);
}

std::string nthJobId(std::int64_t number) {
    return inQuotes("submit.example.org#1." + to_string(number) + "#" + to_string(generatedAt));
}

/// Makes the attributes that a collector needs of any ad. The address is on loopback, so that nothing made up is ever
/// contacted elsewhere.
AdText daemonAd(const char* type, const std::string& name, const std::string& host, const char* addressName) {
    const std::string address = inQuotes("<127.0.0.1:9?alias=" + host + ">");
    return {{"MyType", inQuotes(type)},
            {"Name", inQuotes(name)},
            {"Machine", inQuotes(host)},
            {"MyAddress", address},
            {addressName, address},
            {"CondorVersion", R"("$CondorVersion: 25.7.2 2026-01-05 $")"},
            {"CondorPlatform", R"("$CondorPlatform: X86_64-Debian_12 $")"},
            {"DaemonStartTime", to_string(generatedAt - 86'400)},
            {"MyCurrentTime", to_string(generatedAt)}};
}

AdText slotPolicy(const AdOrder& order, std::int64_t machine) {
    if (!order.complex) {
        return {{"Start", "true"}, {"Rank", "0.0"}};
    }
    const std::int64_t site = machine % sites;
    return {{"Site", inQuotes("site" + to_string(site + 1))},
            {"Generation", to_string(machine / sites % 3 + 1)},
            {"HasSharedSoftware", site == 0 ? "false" : "true"},
            {"FavouredUsers", inQuotes(nthUser(order, site) + "," + nthUser(order, site + sites))},
            {"IsWorkingHours", "ClockDay >= 1 && ClockDay <= 5 && ClockMin >= 8 * 60 && ClockMin < 18 * 60"},
            {"Start", "stringListMember(TARGET.Owner,FavouredUsers) || !IsWorkingHours"},
            {"Rank", "ifThenElse(stringListMember(TARGET.Owner,FavouredUsers),ifThenElse(IsWorkingHours,10,1),0)"}};
}

AdText claimAttributes(const AdOrder& order, std::int64_t job, Random& random) {
    const std::string user = inQuotes(nthUser(order, job) + "@example.org");
    const std::int64_t age = random.below(3600);
    AdText ad{{"State", R"("Claimed")"},
              {"Activity", R"("Busy")"},
              {"RemoteUser", user},
              {"RemoteOwner", user},
              {"GlobalJobId", nthJobId(job)},
              {"JobStart", to_string(generatedAt - age)},
              {"EnteredCurrentState", to_string(generatedAt - age)},
              {"TotalJobRunTime", to_string(age)}};
    if (!order.groups.empty()) {
        ad.emplace_back("AccountingGroup", inQuotes(nthAccount(order, job) + "@example.org"));
    }
    return ad;
}

/// `part` is 0 for a machine's own slot, and from 1 for its dynamic ones.
AdText slotAmounts(const AdOrder& order, std::int64_t part, std::int64_t disk) {
    constexpr std::int64_t jobDisk = 1024;
    const std::int64_t jobMemory = order.memory / order.cpus;
    if (part > 0) {
        return {{"DynamicSlot", "true"},
                {"SlotType", R"("Dynamic")"},
                {"Cpus", "1"},
                {"Memory", to_string(jobMemory)},
                {"Disk", to_string(jobDisk)}};
    }
    const bool whole = order.slot == SlotKind::Static;
    const std::int64_t jobs = order.claimed && !whole ? order.cpus : 0;
    AdText ad{{"SlotType", whole ? R"("Static")" : R"("Partitionable")"},
              {"Cpus", to_string(order.cpus - jobs)},
              {"Memory", to_string(order.memory - jobs * jobMemory)},
              {"Disk", to_string(disk - jobs * jobDisk)},
              {"TotalSlotCpus", to_string(order.cpus)},
              {"TotalSlotMemory", to_string(order.memory)},
              {"TotalSlotDisk", to_string(disk)}};
    if (!whole) {
        ad.emplace_back("PartitionableSlot", "true");
    }
    if (order.slot == SlotKind::Consumption) {
        extend(ad, {{"ConsumptionCpus", "quantize(TARGET.RequestCpus,{ 1 })"},
                    {"ConsumptionMemory", "quantize(TARGET.RequestMemory,{ 128 })"},
                    {"ConsumptionDisk", "quantize(TARGET.RequestDisk,{ 1024 })"}});
    }
    return ad;
}

AdText generatedSlot(const AdOrder& order, std::int64_t number) {
    const bool carved = order.claimed && order.slot != SlotKind::Static;
    const std::int64_t adsAMachine = carved ? order.cpus + 1 : 1;
    const std::int64_t machine = number / adsAMachine;
    const std::int64_t part = number % adsAMachine;
    Random ofMachine = Random(order.seed).branch(static_cast<std::uint64_t>(machine));
    Random ofSlot = ofMachine.branch(static_cast<std::uint64_t>(part));
    const std::string host = "node" + to_string(machine + 1) + ".example.org";

    AdText ad =
        daemonAd("Machine", "slot1" + (part > 0 ? "_" + to_string(part) : "") + "@" + host, host, "StartdIpAddr");
    extend(ad, {{"TargetType", R"("Job")"},
                {"SlotID", "1"},
                {"Arch", R"("X86_64")"},
                {"OpSys", R"("LINUX")"},
                {"FileSystemDomain", inQuotes(host)},
                {"UidDomain", R"("example.org")"},
                {"HasFileTransfer", "true"},
                {"MachineResources", R"("Cpus Memory Disk Swap")"},
                {"KFlops", to_string(1'500'000 + ofMachine.below(200'000))},
                {"LoadAvg", "0." + to_string(10 + ofSlot.below(90))},
                {"ClockDay", "1"},
                {"ClockMin", "0"},
                {"CurrentRank", "0.0"},
                {"SlotWeight", "Cpus"},
                {"Requirements", "Start && (WithinResourceLimits)"},
                {"WithinResourceLimits", "MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= "
                                         "MY.Memory && TARGET.RequestDisk <= MY.Disk"}});
    extend(ad, slotAmounts(order, part, 2'000'000'000 + ofMachine.below(100'000'000)));
    extend(ad, slotPolicy(order, machine));
    if (order.claimed && (part > 0 || !carved)) {
        extend(ad, claimAttributes(order, carved ? number - machine - 1 : number, ofSlot));
    } else {
        extend(ad, {{"State", R"("Unclaimed")"}, {"Activity", R"("Idle")"}});
    }
    return ad;
}

AdText generatedJob(const AdOrder& order, std::int64_t number) {
    const std::string user = nthUser(order, number);
    std::string requirements = R"((TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && )"
                               "(TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && "
                               "(TARGET.Cpus >= RequestCpus) && (TARGET.HasFileTransfer)";
    AdText ad{{"MyType", R"("Job")"},
              {"TargetType", R"("Machine")"},
              {"ClusterId", "1"},
              {"ProcId", to_string(number)},
              {"GlobalJobId", nthJobId(number)},
              {"JobStatus", "1"},
              {"JobUniverse", "5"},
              {"JobPrio", "0"},
              {"Cmd", R"("/bin/sleep")"},
              {"Owner", inQuotes(user)},
              {"User", inQuotes(user + "@example.org")},
              {"QDate", to_string(generatedAt)},
              {"RequestCpus", to_string(order.cpus)},
              {"RequestMemory", to_string(order.memory)},
              {"RequestDisk", "1024"},
              {"Rank", order.complex ? "TARGET.Generation" : "0.0"}};
    if (!order.groups.empty()) {
        extend(ad, {{"AcctGroup", inQuotes(nthGroup(order, number))},
                    {"AcctGroupUser", inQuotes(user)},
                    {"AccountingGroup", inQuotes(nthAccount(order, number))}});
    }
    if (order.complex) {
        Random random = Random(order.seed).branch(static_cast<std::uint64_t>(number % order.users));
        const std::int64_t site = random.below(sites);
        extend(ad,
               {{"WantedSites", inQuotes("site" + to_string(site + 1) + ",site" + to_string((site + 1) % sites + 1))},
                {"LeastGeneration", to_string(random.below(3) + 1)}});
        requirements += " && stringListMember(TARGET.Site,WantedSites) && (TARGET.Generation >= LeastGeneration) && "
                        "(TARGET.HasSharedSoftware =?= true)";
    }
    ad.emplace_back("Requirements", requirements);
    return ad;
}

AdText generatedSubmitter(const AdOrder& order, std::int64_t number) {
    const std::string schedd = "submit" + to_string(number / order.users + 1) + ".example.org";
    const std::int64_t idle = Random(order.seed).branch(static_cast<std::uint64_t>(number)).below(1000) + 1;
    AdText ad = daemonAd("Submitter", nthAccount(order, number) + "@example.org", schedd, "ScheddIpAddr");
    extend(ad, {{"ScheddName", inQuotes(schedd)},
                {"IdleJobs", to_string(idle)},
                {"WeightedIdleJobs", to_string(idle * order.cpus)},
                {"RunningJobs", "0"},
                {"WeightedRunningJobs", "0"},
                {"HeldJobs", "0"}});
    return ad;
}

} // namespace

std::string inQuotes(const std::string& text) {
    return classad::unparse(classad::Value::string(text), classad::Spelling::Long);
}

std::string inLongForm(const AdText& ad) {
    std::vector<std::pair<std::string, std::size_t>> inOrder;
    inOrder.reserve(ad.size());
    for (const auto& [name, value] : ad) {
        inOrder.emplace_back(lowerCase(name), inOrder.size());
    }
    std::ranges::sort(inOrder);
    std::string text;
    for (const auto& [key, index] : inOrder) {
        text.append(ad[index].first).append(" = ").append(ad[index].second).append("\n");
    }
    return text + "\n";
}

AdText bareAd(const AdOrder& order, std::int64_t number) {
    const auto daemon = [&](const char* type, const char* role, const char* addressName) {
        const std::string host = role + to_string(number + 1) + ".example.org";
        return daemonAd(type, host, host, addressName);
    };
    switch (order.type) {
    case AdType::Job:
        return generatedJob(order, number);
    case AdType::Submitter:
        return generatedSubmitter(order, number);
    case AdType::Scheduler:
        return daemon("Scheduler", "submit", "ScheddIpAddr");
    case AdType::Negotiator:
        return daemon("Negotiator", "manager", "NegotiatorIpAddr");
    case AdType::Collector:
        return daemon("Collector", "manager", "CollectorIpAddr");
    case AdType::Master:
        return daemon("DaemonMaster", "node", "MasterIpAddr");
    case AdType::Slot:
        break;
    }
    return generatedSlot(order, number);
}

} // namespace quotalab
