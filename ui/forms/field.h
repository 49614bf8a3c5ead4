#pragma once

#include "ui/forms/draft.h"
#include "ui/forms/notation.h"

#include <functional>

namespace quotalab {

enum class FieldShape {
    Half,
    FirstHalf, ///< It starts a row.
    Wide,
    Lines,
    Setting, ///< It has a row to itself, and its help is on show beside it.
    Column,  ///< It is in the table of entries, and not in the form.
};

struct FieldLook {
    QString label;
    QString help;
    FieldShape shape = FieldShape::Half;
    QString placeholder{};
};

/// Field is one value of a form's entry, as text.
struct Field {
    template <typename Answer>
    using Question = std::function<Answer(const Scenario& scenario, std::size_t entry)>;

    FieldLook look;
    Question<QString> text;
    /// Returns why the text is no value, or nothing.
    std::function<QString(Draft& draft, const QString& text)> apply;
    /// Where there is a list to pick from.
    Question<QStringList> choices{};
    bool takesOtherText = false;
    /// Without it, the field is always there.
    Question<bool> isRelevant{};

    Field onlyIf(Question<bool> condition) && {
        isRelevant = std::move(condition);
        return std::move(*this);
    }
};

/// Makes the fields of one kind of entry, from how it is fetched and stored.
template <typename Entry>
struct EntryAccess {
    const Entry& (*get)(const Scenario& scenario, std::size_t entry);
    void (*set)(Draft& draft, Entry entry);

    /// For a value that takes more than a member to read or write.
    template <typename Value>
    Field field(FieldLook look, const notation::Notation<Value>& notation,
                const std::type_identity_t<std::function<Value(const Entry&)>>& read,
                const std::type_identity_t<std::function<void(Entry&, Value)>>& write) const {
        Field made{std::move(look),
                   [=, get = get](const Scenario& scenario, std::size_t entry) {
                       return notation.text(read(get(scenario, entry)));
                   },
                   [=, access = *this](Draft& draft, const QString& text) {
                       auto [value, fault] = notation.read(text);
                       if (fault.isEmpty()) {
                           Entry entry = access.get(draft.scenario, draft.entry);
                           write(entry, std::move(value));
                           access.set(draft, std::move(entry));
                       }
                       return fault;
                   }};
        if (!notation.choices.isEmpty()) {
            made.choices = [choices = notation.choices](const Scenario&, std::size_t) { return choices; };
        }
        return made;
    }

    template <typename Value>
    Field field(FieldLook look, const notation::Notation<Value>& notation, Value Entry::* member) const {
        return field(std::move(look), notation, member,
                     [member](Entry& entry, Value value) { entry.*member = std::move(value); });
    }
};

/// Makes fields of the scenario as a whole.
inline EntryAccess<Scenario> scenarioAccess() {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): as with any entry, the scenario outlives it
    return {[](const Scenario& scenario, std::size_t /*entry*/) -> const Scenario& { return scenario; },
            [](Draft& draft, Scenario entry) { draft.scenario = std::move(entry); }};
}

} // namespace quotalab
