#pragma once

#include "core/classad/evaluate.h"

#include <stdexcept>

namespace quotalab::test {

inline classad::Expression expressionOf(const std::string& text) {
    const classad::Parsed parsed = classad::parse(text);
    if (!parsed.expression) {
        throw std::invalid_argument(parsed.error);
    }
    return *parsed.expression;
}

inline classad::Ad adOf(const std::vector<std::pair<std::string, std::string>>& attributes) {
    classad::Ad ad;
    for (const auto& [name, text] : attributes) {
        ad.set(name, expressionOf(text));
    }
    return ad;
}

} // namespace quotalab::test
