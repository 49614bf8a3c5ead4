#pragma once

#include "core/classad/expression.h"
#include "core/classad/name.h"

#include <memory>
#include <variant>
#include <vector>

namespace quotalab::classad {

/// What a name stands for: nothing, an expression that outlives the evaluation, or a value made on the spot.
using Binding = std::variant<std::monostate, const Expression*, Value>;

/// Whatever an expression can look names up in. The simulation's slots implement it without building an Ad.
class Attributes {
public:
    virtual ~Attributes() = default;
    virtual Binding find(const Name& name) const = 0;
};

struct Attribute {
    Name name;
    Expression expression;
};

/// A set of attributes. Ads share them, because most of an ad repeats its neighbours.
class Ad final : public Attributes {
public:
    using Entry = std::shared_ptr<const Attribute>;

    Ad() = default;
    /// Of two attributes of one name, the later counts.
    explicit Ad(std::vector<Entry> attributes);

    /// Replaces any attribute of that name.
    void set(Entry attribute);
    void set(std::string_view name, Expression expression);

    /// Null if it has none of that name.
    const Expression* get(const Name& name) const;
    Binding find(const Name& name) const override;

    /// In an order that depends only on the names.
    const std::vector<Entry>& entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
};

} // namespace quotalab::classad
