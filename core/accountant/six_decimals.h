#pragma once

namespace quotalab {

/// The number that printing with "%.6f" and reading back gives. HTCondor's accountant stores its figures so, and the
/// crumbs that this leaves decide matches.
double sixDecimals(double number);

} // namespace quotalab
