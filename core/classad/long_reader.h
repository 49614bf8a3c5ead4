#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/classad/ad.h"

#include <functional>

namespace quotalab::classad {

/// Receives each ad with the line that it starts on.
using AdSink = std::function<void(Ad&& ad, int line)>;

/// Streams the ads of a file as `condor_status -long` and `condor_q -long` print them. Progress is in bytes.
/// After an error or a cancellation the ads already delivered are not the whole file.
Problems readLongAds(const std::string& path, const AdSink& sink, const Progress& progress = {});

/// An ad as `-long` prints it: an attribute a line, by name, then a blank line. That form cannot hold a line break
/// in a string, which is written as `\n` and reads back as those two characters.
std::string longText(const Ad& ad);

} // namespace quotalab::classad
