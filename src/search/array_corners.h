#pragma once

#include "model/case.h"

namespace mlassay {

bool has_arrays(const Domain& domain);

/// Refills the case's arrays so that they stand at the corner of this number, such as all equal, or one at its lowest
/// beside the others at their highest. Separate draws rarely get there, and NaN comes from there.
/// False where there is no such corner.
bool move_to_corner(Case& drawn, std::size_t number);

}  // namespace mlassay
