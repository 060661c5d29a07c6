#pragma once

#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

/// The recipe of a case's arguments, with each number, text and container marked with its name as an input.
Json with_tracking(const Domain& arguments, const Value& value, Json recipe);

}  // namespace mlassay
