#pragma once

#include "model/case.h"

namespace mlassay {

/// A total order on a target's cases: fewer parts first, then part by part, nearer to the simplest.
bool is_simpler(const Case& left, const Case& right);

}  // namespace mlassay
