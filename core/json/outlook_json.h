#pragma once

#include <QJsonObject>

namespace quotalab {

struct Outlook;

QJsonObject toJson(const Outlook& outlook);

} // namespace quotalab
