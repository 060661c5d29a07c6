#pragma once

#include "model/case.h"

namespace mlassay {

bool has_arrays(const Domain& domain);

/// A *corner* is one way to fill all of a case's arrays together, such as all equal, or one at its lowest value and the
/// others at their highest. NaN often arises there, and separate draws rarely get there.
/// Refills the arrays as the corner of this number has it. False where there is no such corner.
bool move_to_corner(Case& drawn, std::size_t number);

/// Gives each array of the case values of its own, drawn from its whole range.
void fill_with_varied_values(Case& whole);

}  // namespace mlassay
