#pragma once

#include "core/negotiator/cycle.h"

namespace quotalab {

/// Whether the matcher's negotiator gets this ad from the collector, under its NEGOTIATOR_SUBMITTER_CONSTRAINT.
bool passesSubmitterConstraint(const SubmitterAd& ad, const Matcher& matcher);

} // namespace quotalab
