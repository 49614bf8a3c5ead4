#include "core/classad/value.h"

#include "core/classad/ad.h"
#include "core/classad/unparse.h"

namespace quotalab::classad {

Value Value::string(std::string value) {
    return Value(std::make_shared<const std::string>(std::move(value)));
}

Value Value::list(std::vector<Value> items, std::shared_ptr<const std::vector<Node>> written) {
    std::size_t weight = 0;
    for (const Value& item : items) {
        weight += weightOf(item);
    }
    return Value(std::make_shared<const List>(List{std::move(items), std::move(written), weight}));
}

std::string Value::text() const {
    return unparse(*this, Spelling::Exact);
}

std::size_t weightOf(const Value& value) {
    constexpr std::size_t bytesInStep = 16;
    if (const std::string* text = value.asString()) {
        return 1 + text->size() / bytesInStep;
    }
    if (const List* list = value.asList()) {
        return 1 + list->weight;
    }
    const Record* record = value.asRecord();
    return 1 + (record && record->ad ? record->ad->entries().size() : 0);
}

} // namespace quotalab::classad
