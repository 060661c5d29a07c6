#pragma once

#include <span>
#include <vector>

#include "model/condition.h"
#include "search/draw.h"

namespace mlassay {

/// Values of one input that may turn the last of the conditions, the likeliest first. Python tries them,
/// since only it knows what its string methods do. A text is built from what the conditions hold it against.
std::vector<Value> candidates_for(const Site& site, const Value& current, std::span<const Condition* const> conditions,
                                  Drawer& drawer);

/// The value as the program would see it, or null for one that only the runner could build.
Json as_candidate(const Domain& domain, const Value& value);

}  // namespace mlassay
