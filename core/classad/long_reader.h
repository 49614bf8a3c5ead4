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

} // namespace quotalab::classad
