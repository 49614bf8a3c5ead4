#pragma once

#include <QIcon>
#include <QPalette>

namespace quotalab {

/// Each has a drawing of its name in resources/icons.
enum class Icon {
    Overview,
    Groups,
    Promises,
    Pool,
    Jobs,
    Explore,
    Config,
    Lessons,
    Tools,
    Open,
    Save,
    Undo,
    Redo,
    Run,
    Stop,
    Compare,
    Export,
    Close,
    Folded,
    Unfolded,
    Note,
    Kept,
    Add,
    Template,
    Copy,
    Delete
};

/// A function that picks a colour for a palette, such as those of theme.h.
using Ink = QColor (*)(const QPalette&);

/// Returns an icon that is drawn afresh in the theme's colours, at any size. Without an ink it has the text's colour.
QIcon themedIcon(Icon icon, Ink ink = nullptr);

} // namespace quotalab
