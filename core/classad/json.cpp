#include "core/classad/json.h"

#include <QJsonArray>

#include <array>
#include <cmath>

namespace quotalab::classad {

QJsonObject toJson(const Value& value) {
    constexpr std::array names{"undefined", "error", "boolean", "integer", "real", "string", "list", "classad"};
    QJsonObject object{{"type", names[static_cast<std::size_t>(value.type())]}};
    if (value.type() == Value::Type::Boolean) {
        object["value"] = value.isTrue();
    } else if (const auto integer = value.asInteger()) {
        object["value"] = static_cast<qint64>(*integer);
    } else if (const auto number = value.number(); number && std::isfinite(*number)) {
        object["value"] = *number;
    } else if (const std::string* text = value.asString()) {
        object["value"] = QString::fromStdString(*text);
    } else if (const List* list = value.asList()) {
        QJsonArray items;
        for (const Value& item : list->items) {
            items.append(toJson(item));
        }
        object["value"] = items;
    } else if (!value.isUndefined() && !value.isError()) {
        object["value"] = QString::fromStdString(value.text());
    }
    return object;
}

} // namespace quotalab::classad
