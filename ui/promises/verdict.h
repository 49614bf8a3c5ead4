#pragma once

#include <QString>

namespace quotalab {

class Verifier;

/// Returns a few words on how the promises stand, such as "4 of 6 promises kept".
QString verdictOf(const Verifier& verifier);

} // namespace quotalab
