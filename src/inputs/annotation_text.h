#pragma once

#include <string>
#include <vector>

#include "model/target.h"

namespace mlassay {

/// As decorators, in the user's language. `...` stands for what only a generator could make.
std::vector<std::string> annotations_of_call(const NetworkInputs& inputs);
std::vector<std::string> annotations_of_constructor(const NetworkInputs& inputs);

/// Whether they would hold no `...`.
bool can_be_written(const NetworkInputs& inputs);

}  // namespace mlassay
