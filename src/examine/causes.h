#pragma once

#include <vector>

#include "model/finding.h"

namespace mlassay {

/// Makes the findings that have one `cause` into one, with the rest among its `others`. This is for the reader, so it
/// comes after the baseline and the ignore comments, which go by each place.
void fold_causes(std::vector<Finding>& findings);

/// Undoes that.
void unfold_causes(std::vector<Finding>& findings);

}  // namespace mlassay
