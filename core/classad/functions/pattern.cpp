#include "core/classad/functions/pattern.h"

#include "core/classad/functions/function.h"

namespace quotalab::classad {
namespace {

bool hasOption(std::string_view options, char letter) {
    return options.find(letter) != std::string_view::npos;
}

QString bytesAsCharacters(std::string_view text) {
    return text.empty() ? QString("") : QString::fromLatin1(text.data(), std::ssize(text));
}

/// The pattern of one call, whose work counts against the evaluation's limit.
class Search {
public:
    Search(const Call& call, const std::vector<Value>& arguments, bool optionsInAnyCase = false)
        : m_evaluator(call.evaluator()), m_pattern(call.node().callee().pattern) {
        if (arguments.size() == call.node().callee().function->mostArguments && arguments.back().asString()) {
            m_options = *arguments.back().asString();
        }
        if (optionsInAnyCase && m_options != lowerCase(m_options)) {
            m_options = lowerCase(m_options);
            m_pattern.reset();
        }
        if (!m_pattern) {
            m_evaluator.spend(stepsToCompile);
            m_pattern = std::make_shared<const Pattern>(*arguments[0].asString(), m_options);
        }
    }

    bool isValid() const { return m_pattern->isValid(); }
    bool has(char option) const { return hasOption(m_options, option); }

    QRegularExpressionMatch in(std::string_view subject, std::size_t from = 0) const {
        // PCRE2's own limit starts afresh at each position, so a search may take the square of the length.
        const std::size_t blocks = subject.size() / 128;
        QRegularExpressionMatch match;
        if (m_evaluator.spend(stepsToMatch + blocks * blocks)) {
            match = m_pattern->match(subject, from);
        }
        if (!match.isValid()) {
            m_evaluator.abandon();
        }
        return match;
    }

private:
    static constexpr std::size_t stepsToCompile = 200;
    static constexpr std::size_t stepsToMatch = 20;

    Evaluator& m_evaluator;
    std::shared_ptr<const Pattern> m_pattern;
    std::string m_options;
};

Value matchesPattern(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return refusalOf(arguments);
    }
    const Search search(call, arguments);
    return search.isValid() ? Value::boolean(search.in(*arguments[1].asString()).hasMatch()) : Value::error();
}

Value matchesListItem(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!arguments[0].asString() || !arguments[1].asList() || !allStrings(std::span(arguments).subspan(2))) {
        return refusalOf(arguments);
    }
    const Search search(call, arguments);
    Value otherwise = Value::boolean(false);
    for (const Value& item : arguments[1].asList()->items) {
        if (item.isUndefined()) {
            otherwise = item;
        } else if (!item.asString() || !search.isValid()) {
            return Value::error();
        } else if (search.in(*item.asString()).hasMatch()) {
            return Value::boolean(true);
        }
    }
    return otherwise;
}

Value matchesStringListItem(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return Value::error();
    }
    const auto items =
        stringListItems(*arguments[1].asString(), call.size() > 2 ? *arguments[2].asString() : defaultDelimiters);
    if (items.empty()) {
        return {};
    }
    const Search search(call, arguments, true);
    if (!search.isValid()) {
        return Value::error();
    }
    return Value::boolean(
        std::any_of(items.begin(), items.end(), [&](std::string_view item) { return search.in(item).hasMatch(); }));
}

/// Appends the replacement with \0 to \9 filled in. False if it names a group after the last that matched.
bool appendReplacement(std::string& text, std::string_view replacement, const QRegularExpressionMatch& match,
                       Evaluator& evaluator) {
    for (std::size_t at = 0; at < replacement.size(); ++at) {
        const int group = replacement[at] == '\\' && at + 1 < replacement.size() ? replacement[at + 1] - '0' : -1;
        if (group < 0 || group > 9) {
            text += replacement[at];
            continue;
        }
        if (group > match.lastCapturedIndex() ||
            !evaluator.spend(static_cast<std::size_t>(match.capturedLength(group)) / 8)) {
            return false;
        }
        text += match.capturedView(group).toLatin1().toStdString();
        ++at;
    }
    return evaluator.spend(replacement.size() / 8);
}

/// The options f and g also turn on keeping the unmatched text, and replacing every match.
template <bool KeepsRest, bool ReplacesAll>
Value substitute(const Call& call) {
    const std::vector<Value> arguments = call.all();
    if (!allStrings(arguments)) {
        return refusalOf(arguments);
    }
    const Search search(call, arguments);
    if (!search.isValid()) {
        return Value::error();
    }
    const bool keepsRest = KeepsRest || search.has('f');
    const bool replacesAll = ReplacesAll || search.has('g');
    const std::string_view subject = *arguments[1].asString();
    std::size_t done = 0;
    std::string text;
    for (auto match = search.in(subject); match.hasMatch(); match = search.in(subject, done)) {
        text += subject.substr(done, keepsRest ? static_cast<std::size_t>(match.capturedStart()) - done : 0);
        if (!appendReplacement(text, *arguments[2].asString(), match, call.evaluator()) ||
            (replacesAll && match.capturedLength() == 0)) {
            return Value::error();
        }
        done = static_cast<std::size_t>(match.capturedEnd());
        if (!replacesAll) {
            break;
        }
    }
    return Value::string(keepsRest ? text.append(subject.substr(done)) : text);
}

constexpr Function patternTable[] = {
    {"regexp", 2, 3, matchesPattern, Function::Trait::TakesPattern},
    {"regexpMember", 2, 3, matchesListItem, Function::Trait::TakesPattern},
    {"stringList_regexpMember", 2, 4, matchesStringListItem, Function::Trait::TakesPattern},
    {"regexps", 3, 4, substitute<false, false>, Function::Trait::TakesPattern},
    {"replace", 3, 4, substitute<true, false>, Function::Trait::TakesPattern},
    {"replaceAll", 3, 4, substitute<true, true>, Function::Trait::TakesPattern},
};

} // namespace

Pattern::Pattern(std::string_view pattern, std::string_view options) {
    QRegularExpression::PatternOptions flags;
    flags.setFlag(QRegularExpression::CaseInsensitiveOption, hasOption(options, 'i'));
    flags.setFlag(QRegularExpression::MultilineOption, hasOption(options, 'm'));
    flags.setFlag(QRegularExpression::DotMatchesEverythingOption, hasOption(options, 's'));
    flags.setFlag(QRegularExpression::ExtendedPatternSyntaxOption, hasOption(options, 'x'));
    m_expression = QRegularExpression("(*LIMIT_MATCH=200000)" + bytesAsCharacters(pattern), flags);
}

QRegularExpressionMatch Pattern::match(std::string_view subject, std::size_t from) const {
    return m_expression.match(bytesAsCharacters(subject), static_cast<qsizetype>(from));
}

std::span<const Function> patternFunctions() {
    return patternTable;
}

} // namespace quotalab::classad
