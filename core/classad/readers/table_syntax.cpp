#include "core/classad/lexer.h"
#include "core/classad/readers/syntax.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

constexpr std::string_view cellSeparators = " ,\t\r";

bool isAmong(std::string_view name, std::string_view names) {
    return std::ranges::any_of(splitAtAny(names), std::bind_front(equalIgnoringCase, name));
}

/// `cell` is "Name=value". -af prints strings without quotes, so whatever is not a literal is one.
Attribute parseCell(std::string_view cell) {
    const std::string_view name = cell.substr(0, cell.find('='));
    const std::string_view value = cell.substr(name.size() + 1);
    if (isAmong(name, "Requirements Start Rank SlotWeight WithinResourceLimits")) {
        return {Name(name), parsedValue(name, value, Escapes::QuoteOnly)};
    }
    const std::optional<Expression> parsed = parse(value, Escapes::QuoteOnly).expression;
    const bool isLiteral = parsed && parsed->literal() != nullptr &&
                           (value.starts_with('"') || !isAmong(name, "Name Machine JobId Owner"));
    return {Name(name), isLiteral ? *parsed : Expression(Value::string(std::string(value)))};
}

class TableSyntax final : public Syntax {
public:
    explicit TableSyntax(AdBuilder& ads) : m_ads(ads) {}

    void consume(std::string_view& text) override {
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            addLine(text.substr(0, end));
            m_ads.pass(text, end + 1);
        }
    }

    void finish(std::string_view rest) override {
        if (isBetweenRows(rest)) {
            return;
        }
        if (m_rowsArePadded && rest.size() < trimmed(m_heading).size()) {
            throw cutShortIn("a row");
        }
        addLine(rest);
        if (rest.back() != ' ') {
            m_ads.warnOfOpenEnd();
        }
    }

private:
    static bool isBetweenRows(std::string_view line) { return trimmed(line).empty() || isNoise(trimmed(line)); }

    void addLine(std::string_view line) {
        if (isBetweenRows(line) || trimmed(line) == trimmed(m_heading)) {
            return;
        }
        if (m_heading.empty()) {
            m_heading = line;
            m_names = splitAtAny(m_heading, cellSeparators);
            return;
        }
        m_rowsArePadded = m_rowsArePadded && line.size() == m_heading.size();
        const std::vector<std::string_view> cells = cellsOf(line);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (!equalIgnoringCase(cells[column], "undefined")) {
                m_ads.add(std::string(m_names[column]).append("=").append(cells[column]), parseCell);
            }
        }
        m_ads.endAd();
    }

    std::vector<std::string_view> cellsOf(std::string_view line) const {
        const std::size_t separator = m_heading.find_first_of("\t,");
        std::vector<std::string_view> cells =
            splitAtAny(trimmed(line), separator == std::string::npos ? " " : m_heading.substr(separator, 1));
        if (cells.size() != m_names.size()) {
            cells = cellsUnderHeadings(line);
        }
        if (cells.size() != m_names.size()) {
            throw BadAds{"The row does not have one value for each of the " + std::to_string(m_names.size()) +
                         " headings. If a value has spaces, print the ads with -long."};
        }
        std::ranges::transform(cells, cells.begin(), trimmed);
        return cells;
    }

    /// For values that are empty or have spaces. It gives too few unless the row lines up with the headings.
    std::vector<std::string_view> cellsUnderHeadings(std::string_view line) const {
        std::vector<std::string_view> cells;
        for (std::size_t column = 0; column < m_names.size(); ++column) {
            const std::size_t start = startOf(column);
            if (start >= line.size() || (start > 0 && line[start - 1] != ' ')) {
                break;
            }
            cells.push_back(
                line.substr(start, column + 1 < m_names.size() ? startOf(column + 1) - start : line.size()));
        }
        return cells;
    }

    std::size_t startOf(std::size_t column) const {
        return static_cast<std::size_t>(m_names[column].data() - m_heading.data());
    }

    AdBuilder& m_ads;
    std::string m_heading;
    std::vector<std::string_view> m_names; ///< In m_heading.
    bool m_rowsArePadded = true;
};

} // namespace

bool isTableHeading(std::string_view line) {
    const std::vector<std::string_view> names = splitAtAny(line, cellSeparators);
    return std::ranges::all_of(names, isIdentifier) && std::ranges::any_of(names, [](std::string_view name) {
               return isAmong(name, "Name Machine Cpus Memory State JobStatus ClusterId");
           });
}

std::unique_ptr<Syntax> tableSyntax(AdBuilder& ads) {
    return std::make_unique<TableSyntax>(ads);
}

} // namespace quotalab::classad
