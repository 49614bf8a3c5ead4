#include "core/scenario/job_ids.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace quotalab {
namespace {

/// Ids that follow each other. They differ in only one of their parts.
struct IdRun {
    JobId first;
    JobId last;

    std::int64_t placeOf(JobId id) const { return (id.cluster - first.cluster) + (id.process - first.process); }
    std::int64_t size() const { return placeOf(last) + 1; }
    bool isFlat() const { return first.cluster == last.cluster || first.process == last.process; }
    bool contains(JobId id) const {
        return first.cluster <= id.cluster && id.cluster <= last.cluster && first.process <= id.process &&
               id.process <= last.process;
    }
};

/// HTCondor's ids have 32 bits, so sums of these cannot overflow.
bool readIdNumber(std::string_view text, std::int64_t& number) {
    std::uint32_t read = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), read);
    number = read;
    return error == std::errc() && end == text.data() + text.size();
}

bool readIdPart(std::string_view text, std::int64_t& first, std::int64_t& last) {
    const std::size_t dash = text.find('-');
    return readIdNumber(text.substr(0, dash), first) &&
           readIdNumber(dash == std::string_view::npos ? text : text.substr(dash + 1), last) && first <= last;
}

std::optional<IdRun> readIdRun(std::string_view text) {
    const std::size_t dot = text.find('.');
    IdRun run;
    const bool isRead = dot != std::string_view::npos &&
                        readIdPart(text.substr(0, dot), run.first.cluster, run.last.cluster) &&
                        readIdPart(text.substr(dot + 1), run.first.process, run.last.process);
    return isRead && run.isFlat() ? std::optional(run) : std::nullopt;
}

void appendIdRun(std::string& list, const IdRun& run) {
    const auto part = [](std::int64_t first, std::int64_t last) {
        return std::to_string(first) + (first == last ? "" : "-" + std::to_string(last));
    };
    list += (list.empty() ? "" : " ") + part(run.first.cluster, run.last.cluster) + "." +
            part(run.first.process, run.last.process);
}

} // namespace

std::string JobId::text() const {
    return std::to_string(cluster) + "." + std::to_string(process);
}

std::optional<JobId> readJobId(std::string_view text) {
    const std::optional<IdRun> run = readIdRun(text);
    return run && run->size() == 1 ? std::optional(run->first) : std::nullopt;
}

std::string jobIdList(std::span<const JobId> ids) {
    std::string list;
    for (std::size_t next = 0; next < ids.size();) {
        IdRun run{ids[next], ids[next]};
        while (++next < ids.size()) {
            const IdRun longer{run.first, ids[next]};
            if (!longer.isFlat() || !longer.contains(run.last) || longer.size() != run.size() + 1) {
                break;
            }
            run = longer;
        }
        appendIdRun(list, run);
    }
    return list;
}

bool isJobIdList(std::string_view list) {
    return std::ranges::all_of(splitAtAny(list), [](std::string_view word) { return readIdRun(word).has_value(); });
}

std::optional<std::int64_t> placeOfJob(std::string_view list, JobId id) {
    std::int64_t before = 0;
    for (const std::string_view word : splitAtAny(list)) {
        const std::optional<IdRun> run = readIdRun(word);
        if (run && run->contains(id)) {
            return before + run->placeOf(id);
        }
        before += run ? run->size() : 0;
    }
    return std::nullopt;
}

std::string withoutFirstJobs(std::string_view list, std::int64_t count) {
    std::string rest;
    for (const std::string_view word : splitAtAny(list)) {
        std::optional<IdRun> run = readIdRun(word);
        if (!run || run->size() <= count) {
            count -= run ? run->size() : 0;
            continue;
        }
        (run->first.cluster == run->last.cluster ? run->first.process : run->first.cluster) += count;
        count = 0;
        appendIdRun(rest, *run);
    }
    return rest;
}

} // namespace quotalab
