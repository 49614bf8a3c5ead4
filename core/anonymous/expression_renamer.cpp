#include "core/anonymous/expression_renamer.h"

#include "core/classad/evaluate.h"
#include "core/classad/references.h"
#include "core/classad/unparse.h"

#include <algorithm>

namespace quotalab {
namespace {

using classad::Node;
using classad::Value;

/// HTCondor puts these into ads, and its own expressions test for them.
constexpr const char* wordsOfHTCondor =
    "x86_64 aarch64 ppc64le linux windows macos owner unclaimed matched claimed preempting backfill drained idle busy "
    "suspended retiring vacating killing benchmarking static partitionable dynamic example.org";

std::vector<std::string> wordsIn(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; }, ' ');
    std::vector<std::string> words;
    for (const std::string_view word : splitAtAny(text)) {
        words.push_back(lowerCase(word));
    }
    return words;
}

void collectStrings(const Value& value, std::vector<std::string>& strings) {
    if (value.asString() != nullptr) {
        strings.push_back(*value.asString());
    }
    for (const Value& item : value.asList() != nullptr ? value.asList()->items : std::vector<Value>()) {
        collectStrings(item, strings);
    }
}

void collectStrings(const Node& node, std::vector<std::string>& strings) {
    if (node.literal() != nullptr) {
        collectStrings(*node.literal(), strings);
    }
    for (const Node& child : node.kind == Node::Kind::List ? *node.items() : node.children) {
        collectStrings(child, strings);
    }
}

/// Returns what the test gives where both ads have this value under the name.
Value resultFor(const classad::Expression& test, const classad::Name& name, const Value& value) {
    classad::Ad ad;
    ad.set(name.spelling(), classad::Expression(value));
    classad::Environment environment;
    const Value result = classad::evaluate(test, &ad, &ad, environment);
    return environment.readClock ? Value::error() : result;
}

} // namespace

ExpressionRenamer::ExpressionRenamer(const Aliases& aliases, const Settings& settings)
    : m_aliases(aliases), m_groupWords{"none", "i"} {
    const auto offer = [&](std::string_view attributes, const std::string& name, const std::string& alias) {
        for (const std::string_view attribute : splitAtAny(attributes)) {
            m_valuesByAttribute[std::string(attribute)].try_emplace(name, alias);
        }
    };
    for (const char* attribute : {"machine", "name", "scheddname"}) {
        m_valuesByAttribute.try_emplace(attribute);
    }
    std::set<std::string> domains;
    for (const std::string& submitter : aliases.submitters()) {
        const std::string account = submitter.substr(0, submitter.find('@'));
        offer("name accountinggroup", submitter, aliases.ofSubmitter(submitter));
        offer("accountinggroup", account, aliases.ofSubmitter(account));
        domains.insert(submitter.substr(account.size() + 1));
    }
    for (const auto& [user, alias] : aliases.all(Aliases::Kind::User)) {
        offer("owner acctgroupuser", user, alias);
        for (const std::string& domain : domains) {
            const std::string atDomain = "@" + domain;
            offer("user remoteuser remoteowner", user + atDomain,
                  alias + "@" + aliases.of(Aliases::Kind::Domain, domain));
        }
    }
    for (const auto& [schedd, alias] : aliases.all(Aliases::Kind::Schedd)) {
        offer("scheddname machine", schedd, alias);
    }
    for (const auto& [machine, alias] : aliases.all(Aliases::Kind::Machine)) {
        offer("machine", machine, alias);
    }
    for (const std::string& slot : aliases.slotNames()) {
        offer("name", slot, aliases.ofSlot(slot));
    }
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        for (const GroupSettings& group : settings.negotiatorAt(index).groups) {
            std::ranges::copy(wordsIn(group.name), std::inserter(m_groupWords, m_groupWords.end()));
        }
    }
    m_harmlessWords = m_groupWords;
    const auto allow = [&](const std::string& text) {
        std::ranges::copy(wordsIn(text), std::inserter(m_harmlessWords, m_harmlessWords.end()));
    };
    allow(wordsOfHTCondor);
    for (const Aliases::Kind kind :
         {Aliases::Kind::User, Aliases::Kind::Domain, Aliases::Kind::Machine, Aliases::Kind::Schedd}) {
        for (const auto& [name, alias] : aliases.all(kind)) {
            allow(alias);
        }
    }
}

const ExpressionRenamer::Renamed& ExpressionRenamer::renamed(const std::string& text) {
    const auto [entry, isNew] = m_done.try_emplace(text, Renamed{text});
    Renamed& done = entry->second;
    if (!isNew || text.find('"') == std::string::npos) {
        return done;
    }
    if (const std::optional<classad::Expression> expression = classad::parse(text).expression) {
        done.text = classad::unparse(rewritten(expression->root(), done.holdsOtherText), classad::Spelling::Exact);
    } else {
        done = {m_aliases.within(text), true};
    }
    return done;
}

bool ExpressionRenamer::isOtherText(const std::string& text) const {
    return std::ranges::any_of(wordsIn(text), [&](const std::string& word) { return !m_harmlessWords.contains(word); });
}

Value ExpressionRenamer::rewritten(const Value& value, bool& holdsOtherText) const {
    if (value.asList() != nullptr) {
        std::vector<Value> items;
        for (const Value& item : value.asList()->items) {
            items.push_back(rewritten(item, holdsOtherText));
        }
        return Value::list(std::move(items));
    }
    if (value.asString() == nullptr) {
        return value;
    }
    std::string text = m_aliases.within(*value.asString());
    holdsOtherText = holdsOtherText || isOtherText(text);
    return Value::string(std::move(text));
}

Node ExpressionRenamer::rewritten(Node node, bool& holdsOtherText) const {
    if (std::optional<Node> membership = asMembership(node)) {
        membership->joiner = node.joiner;
        return std::move(*membership);
    }
    if (node.literal() != nullptr) {
        node.content = rewritten(*node.literal(), holdsOtherText);
    } else if (node.kind == Node::Kind::List) {
        std::vector<Node> items;
        for (const Node& item : *node.items()) {
            items.push_back(rewritten(item, holdsOtherText));
        }
        node.content = std::make_shared<const std::vector<Node>>(std::move(items));
    } else if (node.kind == Node::Kind::Record) {
        classad::Ad ad;
        for (const classad::Ad::Entry& entry : node.ad()->entries()) {
            ad.set(entry->name.spelling(), classad::Expression(rewritten(entry->expression.root(), holdsOtherText)));
        }
        node.content = std::make_shared<const classad::Ad>(std::move(ad));
    }
    for (Node& child : node.children) {
        child = rewritten(std::move(child), holdsOtherText);
    }
    return node;
}

bool ExpressionRenamer::namesOnlyGroups(const Node& node) const {
    std::vector<std::string> strings;
    collectStrings(node, strings);
    return std::ranges::all_of(strings, [&](const std::string& text) {
        return std::ranges::all_of(wordsIn(text), [&](const std::string& word) { return m_groupWords.contains(word); });
    });
}

std::optional<Node> ExpressionRenamer::asMembership(const Node& test) const {
    if (test.children.empty() || test.isReference()) {
        return {};
    }
    const classad::Expression expression(test);
    const classad::References read = classad::referencesOf(expression);
    if (read.attributes.empty() || read.anyAttribute || read.random) {
        return {};
    }
    const classad::Reference& subject = read.attributes.front();
    const auto values = m_valuesByAttribute.find(lowerCase(subject.name.spelling()));
    const bool readsOnlyThat = std::ranges::all_of(read.attributes, [&](const classad::Reference& other) {
        return other.name == subject.name && other.scope == subject.scope;
    });
    if (values == m_valuesByAttribute.end() || !readsOnlyThat) {
        return {};
    }
    // An ad that lacks the attribute, or has a value that is not among these, gets what the test gives most others.
    const Value ofUndefined = resultFor(expression, subject.name, Value());
    const Value ofStranger = resultFor(expression, subject.name, Value::string("\x01"));
    if (ofStranger.type() != Value::Type::Boolean) {
        return {};
    }
    bool staysTrue = namesOnlyGroups(test);
    std::vector<Value> exceptions;
    for (const auto& [name, alias] : values->second) {
        const bool passes = resultFor(expression, subject.name, Value::string(name)).isTrue();
        staysTrue = staysTrue && passes == resultFor(expression, subject.name, Value::string(alias)).isTrue();
        if (passes != ofStranger.isTrue()) {
            exceptions.push_back(Value::string(alias));
        }
    }
    if (staysTrue) {
        return test;
    }
    const char* scope = subject.scope == classad::Scope::My       ? "MY."
                        : subject.scope == classad::Scope::Target ? "TARGET."
                                                                  : "";
    const std::string reference = scope + subject.name.spelling();
    // A dynamic slot is listed under its parent's name.
    const std::string value = values->first == "name"
                                  ? R"re(replace("^(slot[0-9]+)_[0-9]+@", )re" + reference + R"re(, "\\1@"))re"
                                  : reference;
    const std::string text = "(isUndefined(" + reference + ") ? " + ofUndefined.text() + " : " +
                             (ofStranger.isTrue() ? "!" : "") + "member(" + value + ", " +
                             Value::list(std::move(exceptions)).text() + "))";
    const std::optional<classad::Expression> parsed = classad::parse(text).expression;
    return parsed ? std::optional(parsed->root()) : std::nullopt;
}

} // namespace quotalab
