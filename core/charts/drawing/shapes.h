#pragma once

#include "core/charts/palette.h"

#include <functional>
#include <string>
#include <vector>

// These are the few things that a renderer must be able to draw besides bands and lines. They are in pixels, from the
// top left.
namespace quotalab {

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    double middle() const { return top + height / 2; }
    bool contains(double x, double y) const { return left <= x && x <= right() && top <= y && y <= bottom(); }
    bool contains(const Box& other) const {
        return contains(other.left, other.top) && contains(other.right(), other.bottom());
    }
    bool intersects(const Box& other) const {
        return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
    }
};

struct Shape {
    enum class Kind {
        Fill,
        Line, ///< It goes from the box's top left by its width and height, which may be negative.
        DashedLine,
        Ring,
        // Text is on one line, in the middle of the box's height.
        LeftText,
        CentredText,
        RightText,
    };

    Kind kind = Kind::Fill;
    Box box{};
    Colour colour{};
    std::string text{};
    double opacity = 1;   ///< Only a fill heeds it.
    double thickness = 1; ///< Only a line or a ring heeds it.
};

using Drawing = std::vector<Shape>;

/// The colours that come from the theme, and not from the data. These defaults are for white paper.
struct Inks {
    Colour ground{0xFFFFFF};
    Colour text{0x1B1F24};
    Colour muted{0x666C74};
    Colour harm{0xC0281E};
    Colour warning{0xA35F00};
};

/// This measures the renderer's font. Every size in a chart follows its line height.
struct TextMetrics {
    double line = 16;
    std::function<double(const std::string&)> widthOf;

    enum class Cut { End, Start };
    /// Returns as much of the text as fits, with "…" for the rest.
    std::string elided(const std::string& text, double width, Cut cut = Cut::End) const;
    /// Breaks the text between words, into lines of at most this width.
    std::vector<std::string> wrapped(const std::string& text, double width) const;
};

} // namespace quotalab
