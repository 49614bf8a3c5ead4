#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <string_view>
#include <vector>

// What the command line prints. docs/command-line.md lists the keys.
namespace quotalab {

struct Comparison;
struct Explanation;
struct Finding;
struct Remedies;
struct Sweep;
enum class SweepAxis;

/// "pool_size", "quota" or "demand".
std::string_view keyOf(SweepAxis axis);

QJsonObject toJson(const Sweep& swept);
QJsonObject toJson(const Comparison& comparison);
QJsonObject toJson(const Explanation& explanation);
/// `remedies` has an entry for each finding.
QJsonArray toJson(const std::vector<Finding>& findings, const std::vector<Remedies>& remedies);

} // namespace quotalab
