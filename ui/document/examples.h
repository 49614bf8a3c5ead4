#pragma once

#include <QString>

#include <vector>

namespace quotalab {

/// A scenario that is built into the program.
struct Example {
    QString title;
    QString path;
};

/// The first is the one that the window opens on.
std::vector<Example> examples();

} // namespace quotalab
