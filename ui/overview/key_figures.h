#pragma once

#include <QString>

#include <string>

// These work out the few figures that sum up a run, for the Overview's tiles and the strip under the editors.
namespace quotalab {

class Workspace;

enum class Tone { Plain, Good, Harm };

/// A KeyFigure without a value is not known yet, and its detail says why.
struct KeyFigure {
    QString value{};
    QString detail{};
    Tone tone = Tone::Plain;
    std::string group{}; ///< It is about this group, if any.
};

KeyFigure promisesKept(Workspace& workspace);
KeyFigure poolInUse(Workspace& workspace);
KeyFigure workLost(Workspace& workspace);
/// Returns the longest of the groups' waits. That of a group is the wait that 95 % of its jobs do not pass. The jobs of
/// an endless backlog wait for ever, so there it is the longest that the group waited with no job running.
KeyFigure slowestStart(Workspace& workspace);

} // namespace quotalab
