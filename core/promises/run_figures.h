#pragma once

#include "core/classad/ad.h"
#include "core/simulation/result.h"

// A condition among the promises, and a figure in a lesson's text, is a ClassAd expression over an ad of these figures.
namespace quotalab {

/// Returns the figures of the whole run, and of one of its cycles. The result needs its submitters and its profile.
classad::Ad runFiguresOf(const Result& result, std::size_t cycle);

void setFigure(classad::Ad& ad, std::string_view name, double figure);
void setFigure(classad::Ad& ad, std::string_view name, classad::Ad nested);

classad::Value valueIn(const classad::Ad& figures, const classad::Expression& expression);

} // namespace quotalab
