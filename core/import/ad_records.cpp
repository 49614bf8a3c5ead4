#include "core/import/ad_records.h"

#include <algorithm>

namespace quotalab {

std::string stringLiteral(const std::string& text) {
    return classad::Value::string(text).text();
}

std::string shapeKey(std::string key, const AttributeTexts& attributes) {
    for (const auto& [name, text] : attributes) {
        key.append("\n").append(name).append("=").append(text);
    }
    return key;
}

Batch batchOf(const std::string& account, bool grouped, const std::string& groupHint) {
    const std::size_t at = account.find('@');
    Batch batch{.user = account.substr(0, at), .runtimes = {assumedRuntime}, .runtimeAssumed = true};
    batch.domain = at == std::string::npos ? "" : account.substr(at + 1);
    const std::size_t dot = batch.user.starts_with(groupHint + ".") ? groupHint.size() : batch.user.rfind('.');
    if (grouped && dot != std::string::npos && dot > 0 && dot + 1 < batch.user.size()) {
        batch.group = batch.user.substr(0, dot);
        batch.user.erase(0, dot + 1);
    }
    return batch;
}

void takeSchedd(Batch& batch, std::string_view schedd) {
    if (!trimmed(schedd).empty() && std::ranges::none_of(schedd, [](unsigned char letter) { return letter < ' '; })) {
        batch.schedd = schedd;
    }
}

std::size_t addJobShape(AdRecords& records, Batch batch) {
    const std::string key =
        shapeKey(batch.schedd + "\n" + batch.group + "\n" + submitterOf(batch) + "\n" + std::to_string(batch.cpus) +
                     " " + std::to_string(batch.memory) + " " + batch.rank,
                 batch.attributes);
    return records.jobShapes.add(key, std::move(batch));
}

std::string parentNameOf(std::string name) {
    const std::size_t at = std::min(name.find('@'), name.size());
    const std::size_t underscore = std::min(name.rfind('_', at), at);
    return name.erase(underscore, at - underscore);
}

std::optional<StartTime> startTimeOf(const AdRecords& records) {
    const auto now = records.slotClock ? records.slotClock : records.jobClock;
    if (!now) {
        return {};
    }
    const auto& offsets = records.slotsByUtcOffset;
    const auto commonest = std::ranges::max_element(offsets, {}, [](const auto& entry) { return entry.second; });
    return StartTime{*now, commonest == offsets.end() ? 0 : commonest->first};
}

} // namespace quotalab
