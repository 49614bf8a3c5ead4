#pragma once

#include <map>
#include <string>
#include <string_view>

namespace quotalab::test {

/// Puts any bytes through one of our parsers, and what comes out through the code that uses it. It throws
/// std::logic_error where a promise is broken; the sanitizers find the rest.
using FuzzTarget = void (*)(std::string_view bytes);

const std::map<std::string, FuzzTarget>& fuzzTargets();

} // namespace quotalab::test
