#pragma once

#include "core/classad/value.h"

#include <QJsonObject>

namespace quotalab::classad {

/// `type` and, unless it is undefined or an error, `value`. A list's value is an array of such objects. An ad, and a
/// real that is not finite, have their ClassAd text as value.
QJsonObject toJson(const Value& value);

} // namespace quotalab::classad
