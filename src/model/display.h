#pragma once

#include <string>

#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

/// The value as a person would write it: `UNet(depth=2).forward(x=float32[1, 3, 5, 4])`.
std::string display(const Domain& domain, const Value& value);

/// A JSON scalar in Python's spelling.
std::string python_literal(const Json& scalar);

}  // namespace mlassay
