#include "core/classad/functions/function.h"

#include "core/classad/functions/pattern.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

const Function* functionNamed(std::string_view name) {
    for (const auto topic : {controlFunctions(), stringFunctions(), numberFunctions(), listFunctions(),
                             stringListFunctions(), patternFunctions(), timeFunctions()}) {
        for (const Function& function : topic) {
            if (equalIgnoringCase(function.name, name)) {
                return &function;
            }
        }
    }
    return nullptr;
}

std::shared_ptr<const Pattern> literalPattern(const Function& function, const std::vector<Node>& arguments) {
    const Value noOptions = Value::string({});
    const Value* pattern = arguments.front().literal();
    const Value* options = arguments.size() == function.mostArguments ? arguments.back().literal() : &noOptions;
    if (!pattern || !pattern->asString() || !options || !options->asString()) {
        return nullptr;
    }
    return std::make_shared<const Pattern>(*pattern->asString(), *options->asString());
}

} // namespace

Value Call::operator[](std::size_t index) const {
    Value value = m_evaluator.evaluate(m_node.children[index], m_place);
    return m_evaluator.spend(weightOf(value)) ? std::move(value) : Value::error();
}

std::vector<Value> Call::all() const {
    std::vector<Value> values;
    values.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        values.push_back((*this)[index]);
    }
    return values;
}

Callee resolveCall(const Name& name, const std::vector<Node>& arguments) {
    const Function* function = functionNamed(name.spelling());
    if (!function || arguments.size() < function->fewestArguments || arguments.size() > function->mostArguments) {
        return {name};
    }
    const bool takesPattern = function->trait == Function::Trait::TakesPattern;
    return {name, function, takesPattern ? literalPattern(*function, arguments) : nullptr};
}

locale_t plainLocale() {
    static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
}

Value refusalOf(std::span<const Value> arguments) {
    const bool failed = std::any_of(arguments.begin(), arguments.end(), [](const Value& one) { return one.isError(); });
    return !failed && anyUndefined(arguments) ? Value() : Value::error();
}

bool anyUndefined(std::span<const Value> values) {
    return std::any_of(values.begin(), values.end(), [](const Value& value) { return value.isUndefined(); });
}

bool allStrings(std::span<const Value> values) {
    return std::all_of(values.begin(), values.end(), [](const Value& value) { return value.asString(); });
}

} // namespace quotalab::classad
