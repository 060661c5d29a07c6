#pragma once

#include <string>
#include <vector>

#include "inputs/widening.h"
#include "model/target.h"

namespace mlassay {

/// As constraints, each with this source unless it is more of a guess.
NetworkInputs inputs_of(const Widened& widened, Field::Source source = Field::Source::media);

/// The same with one value for each, as the example has it, and then with one change each: every other value of an
/// option, and every hole of an axis.
std::vector<NetworkInputs> single_changes_of(const Widened& widened);

}  // namespace mlassay
