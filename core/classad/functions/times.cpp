#include "core/classad/functions/function.h"

#include <QString>

#include <array>
#include <clocale>
#include <ctime>

namespace quotalab::classad {
namespace {

/// As days+hh:mm:ss, without the leading parts that are zero.
Value interval(const Call& call) {
    const auto number = realOf(call[0]);
    if (!number) {
        return Value::error();
    }
    const long long total = static_cast<std::int32_t>(truncated(*number));
    const long long seconds = std::abs(total);
    const QString full = QString::asprintf("%lld+%02lld:%02lld:%02lld", seconds / 86400, seconds / 3600 % 24,
                                           seconds / 60 % 60, seconds % 60);
    const std::string text = full.toStdString();
    return Value::string((total < 0 ? "-" : "") +
                         text.substr(std::min(text.find_first_not_of("0+:"), text.size() - 1)));
}

/// strftime() would work %s out in this computer's time zone.
std::string withEpochSeconds(std::string format, std::int64_t time) {
    for (std::size_t at = format.find('%'); at != std::string::npos; at = format.find('%', at)) {
        if (format[at + 1] == 's') {
            format.replace(at, 2, std::to_string(time));
        } else {
            at += 2;
        }
    }
    return format;
}

Value formatTime(const Call& call) {
    const Value time = call.size() > 0 ? call[0] : Value::integer(call.evaluator().readClock());
    const Value format = call.size() > 1 ? call[1] : Value::string("%c");
    std::array<char, 1024> text{};
    if (!time.number() || time.type() == Value::Type::Boolean || !(std::abs(*time.number()) < 0x1p55) ||
        !format.asString() || format.asString()->size() > text.size()) {
        return Value::error();
    }
    const int offset = call.evaluator().environment().utcOffset;
    const std::int64_t seconds = truncated(*time.number());
    const std::time_t local = seconds + offset;
    std::tm fields{};
    gmtime_r(&local, &fields);
    fields.tm_gmtoff = offset;
    fields.tm_zone = offset == 0 ? "UTC" : "local";
    const std::size_t length = strftime_l(
        text.data(), text.size(), withEpochSeconds(*format.asString(), seconds).c_str(), &fields, plainLocale());
    return Value::string({text.data(), length});
}

constexpr Function timeTable[] = {
    {"time", 0, 0, [](const Call& call) { return Value::integer(call.evaluator().readClock()); }},
    {"interval", 1, 1, interval},
    {"formatTime", 0, 2, formatTime},
};

} // namespace

std::span<const Function> timeFunctions() {
    return timeTable;
}

} // namespace quotalab::classad
