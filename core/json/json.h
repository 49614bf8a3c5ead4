#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <string_view>
#include <vector>

// These functions make the JSON that the command line prints. docs/command-line.md lists the keys.
namespace quotalab {

struct Comparison;
struct Explanation;
struct Result;
struct Study;
struct Sweep;
enum class SweepAxis;

/// "pool_size", "quota" or "demand".
std::string_view keyOf(SweepAxis axis);

QJsonObject toJson(const Sweep& swept);
QJsonObject toJson(const Comparison& comparison);
QJsonObject toJson(const Explanation& explanation);
QJsonArray toJson(const Study& study);
/// Adds what the result's ledger has to the `verdict` object.
QJsonObject withLedger(QJsonObject verdict, const Result& result);

} // namespace quotalab
