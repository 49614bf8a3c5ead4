#include "core/prose/clock.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>

#include <cmath>

namespace quotalab::prose {
namespace {

std::string momentAs(const char* format, double seconds, std::int64_t start) {
    const auto moment = QDateTime::fromSecsSinceEpoch(start + std::llround(seconds), QTimeZone::utc());
    return QLocale::c().toString(moment, QString::fromLatin1(format)).toStdString();
}

} // namespace

std::string clock(double seconds, std::int64_t start) {
    constexpr double week = 7 * 86'400;
    return momentAs(seconds < week ? "ddd HH:mm" : "ddd d MMM HH:mm", seconds, start);
}

std::string timeOfDay(double seconds, std::int64_t start, bool withSeconds) {
    return momentAs(withSeconds ? "HH:mm:ss" : "HH:mm", seconds, start);
}

std::string day(double seconds, std::int64_t start) {
    return momentAs("ddd d MMM", seconds, start);
}

} // namespace quotalab::prose
