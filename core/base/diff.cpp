#include "core/base/diff.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace quotalab {
namespace {

using Lines = std::span<const std::string_view>;

struct DiffLine {
    char mark; ///< ' ', '-' or '+'
    std::string_view text;
};

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    }
    return lines;
}

/// By the longest common subsequence. Where its table would be too large, all of `before` gives way to `after`.
void align(Lines before, Lines after, std::vector<DiffLine>& out) {
    constexpr std::size_t mostCells = 25'000'000;
    const std::size_t width = after.size() + 1;
    const bool fits = (before.size() + 1) * width <= mostCells;
    std::vector<std::uint16_t> common(fits ? (before.size() + 1) * width : 0);
    for (std::size_t i = before.size(); fits && i-- > 0;) {
        for (std::size_t j = after.size(); j-- > 0;) {
            common[i * width + j] = before[i] == after[j]
                                        ? static_cast<std::uint16_t>(common[(i + 1) * width + j + 1] + 1)
                                        : std::max(common[(i + 1) * width + j], common[i * width + j + 1]);
        }
    }
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const bool both = i < before.size() && j < after.size();
        if (both && before[i] == after[j]) {
            out.push_back({' ', before[i++]});
            ++j;
        } else if (both ? !fits || common[(i + 1) * width + j] >= common[i * width + j + 1] : i < before.size()) {
            out.push_back({'-', before[i++]});
        } else {
            out.push_back({'+', after[j++]});
        }
    }
}

std::vector<DiffLine> compareLines(Lines before, Lines after) {
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    std::size_t tail = 0;
    while (head + tail < std::min(before.size(), after.size()) &&
           before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
        ++tail;
    }
    std::vector<DiffLine> lines;
    const auto keep = [&](Lines same) {
        for (const std::string_view line : same) {
            lines.push_back({' ', line});
        }
    };
    keep(before.first(head));
    align(before.subspan(head, before.size() - head - tail), after.subspan(head, after.size() - head - tail), lines);
    keep(before.last(tail));
    return lines;
}

/// Of the side that lacks the lines marked `other`. `passed` is how many of its lines lie above.
std::string hunkRange(std::span<const DiffLine> hunk, char other, std::ptrdiff_t& passed) {
    const auto count = std::ssize(hunk) - std::ranges::count(hunk, other, &DiffLine::mark);
    const auto first = passed + (count > 0 ? 1 : 0);
    passed += count;
    return std::to_string(first) + "," + std::to_string(count);
}

} // namespace

std::string unifiedDiff(std::string_view before, std::string_view after) {
    constexpr std::ptrdiff_t context = 3;
    const std::vector<DiffLine> lines = compareLines(linesOf(before), linesOf(after));
    const auto nextChange = [&](auto from) {
        return std::find_if(from, lines.end(), [](const DiffLine& line) { return line.mark != ' '; });
    };
    std::string diff;
    std::ptrdiff_t passedBefore = 0;
    std::ptrdiff_t passedAfter = 0;
    for (auto shown = lines.begin(), change = nextChange(shown); change != lines.end();) {
        const auto begin = change - std::min(context, change - shown);
        auto last = change;
        while ((change = nextChange(last + 1)) != lines.end() && change - last <= 2 * context + 1) {
            last = change;
        }
        passedBefore += begin - shown;
        passedAfter += begin - shown;
        shown = last + std::min(context + 1, lines.end() - last);
        const std::span<const DiffLine> hunk(begin, shown);
        diff += "@@ -" + hunkRange(hunk, '+', passedBefore) + " +" + hunkRange(hunk, '-', passedAfter) + " @@\n";
        for (const DiffLine& line : hunk) {
            diff.append(1, line.mark).append(line.text).append("\n");
        }
    }
    return diff;
}

} // namespace quotalab
