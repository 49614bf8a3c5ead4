#pragma once

#include <QString>

#include <vector>

namespace quotalab {

/// Example is a scenario or a lesson that is built into the program.
struct Example {
    QString title;
    QString path;
};

/// The first is the one that the window opens on.
std::vector<Example> examples();

/// The lessons that are built in, in teaching order.
std::vector<Example> lessons();

} // namespace quotalab
