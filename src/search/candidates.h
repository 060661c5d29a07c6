#pragma once

#include <span>
#include <vector>

#include "model/condition.h"
#include "search/draw.h"

namespace mlassay {

/// Values of one input that may give the last condition its other outcome, the likeliest first. Python tries them,
/// since only it knows what its string methods do. Texts are built from those that the conditions compare it with.
std::vector<Value> candidates_for(const Site& site, const Value& current, std::span<const Condition* const> conditions,
                                  Drawer& drawer);

/// The value as the program would see it, or null for one that only the runner could build.
Json as_candidate(const Domain& domain, const Value& value);

}  // namespace mlassay
