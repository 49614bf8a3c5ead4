#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/ads/ad_generator.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <span>

namespace quotalab::cli {
namespace {

/// In the order of SlotKind.
constexpr std::array slotKindWords{"static", "partitionable", "consumption"};

std::string alternatives(std::span<const char* const> words) {
    std::string text;
    for (const char* const& word : words) {
        text += (text.empty() ? "" : &word == &words.back() ? " or " : ", ") + std::string(word);
    }
    return text;
}

template <typename Enum>
Enum chosen(const Call& call, const std::string& option, std::span<const char* const> words, Enum otherwise) {
    const auto given = call.text(option);
    if (!given) {
        return otherwise;
    }
    const auto found = std::ranges::find_if(words, [&](const char* word) { return equalIgnoringCase(word, *given); });
    if (found == words.end()) {
        throw WrongCall("--" + option + " takes " + alternatives(words) + ", not \"" + *given + "\".");
    }
    return static_cast<Enum>(found - words.begin());
}

AdOrder orderOf(const Call& call) {
    AdOrder order;
    order.type = chosen(call, "type", adTypeNames, order.type);
    order.size = chosen(call, "size", adSizeNames, order.size);
    order.slot = chosen(call, "slot", slotKindWords, order.slot);
    order.count = call.integer("count", 1, limits::slotCount).value_or(order.count);
    order.complex = call.has("complex");
    order.claimed = call.has("claimed");
    const bool isCarved = order.type == AdType::Slot && order.slot != SlotKind::Static;
    order.cpus = call.integer("cpus", 1, limits::cpus).value_or(isCarved ? 8 : 1);
    order.memory = call.integer("memory", 1, limits::amount).value_or(order.cpus * order.memory);
    order.users = call.integer("users", 1, limits::slotCount).value_or(order.users);
    order.seed = static_cast<std::uint64_t>(call.integer("seed", 0, INT64_MAX).value_or(0));
    const std::string groups = call.text("groups").value_or("");
    for (const std::string_view group : splitAtAny(groups)) {
        order.groups.emplace_back(group);
    }
    return order;
}

ExitStatus runGenerate(const Call& call) {
    const AdOrder order = orderOf(call);
    return report(writeFileInPieces(call.text("output").value_or("-"), [&](const WritePiece& write) {
        std::optional<ProgressBar> bar;
        const Progress progress = call.has("output") ? bar.emplace("Generating").progress() : Progress();
        std::int64_t done = 0;
        generateAds(order,
                    [&](std::string_view ad) { return write(ad) && (!progress || progress(++done, order.count)); });
        return !interrupted();
    }));
}

} // namespace

Command generateCommand() {
    return {
        .name = "generate",
        .summary = "Writes made-up slot, job or daemon ads in -long form.",
        .arguments = "[-o FILE]",
        .options = {{"type", "TYPE", alternatives(adTypeNames) + " (default: slot)."},
                    {"count", "N", "How many ads (default: 10)."},
                    {"complex", "", "Time-of-day and user-name logic in slots, custom requirements in jobs."},
                    {"size", "SIZE", "Pads each ad: " + alternatives(adSizeNames) + " (default: today)."},
                    {"slot", "KIND", alternatives(slotKindWords) + " (default: static)."},
                    {"claimed", "", "The slots run jobs. A partitionable one is followed by a dynamic slot a core."},
                    {"cpus", "N", "Cores of a slot or job (default: 1, or 8 if partitionable)."},
                    {"memory", "MIB", "Its memory (default: 2048 a core)."},
                    {"users", "N", "How many users own the jobs (default: 10)."},
                    {"groups", "A,B", "The accounting groups of those users (default: none)."},
                    {"seed", "N", "For all that varies from ad to ad (default: 0)."},
                    {"output", "FILE", "Writes there instead of to standard output.", 'o'}},
        .example = "quotalab-cli generate --count 1000 --complex --size level2 -o slots.long",
        .run = runGenerate};
}

} // namespace quotalab::cli
