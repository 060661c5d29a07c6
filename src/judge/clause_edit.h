#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/evidence.h"
#include "judge/goals.h"
#include "model/edit.h"

namespace mlassay {

/// Makes the clause accept these labels too, in its own quotes and letter case. Nothing where its form allows no
/// plain change.
std::optional<Edit> with_labels(const Evidence& evidence, const Goal& goal, const std::vector<std::string>& labels);

/// Moves the clause's threshold. A weight for the magnitude needs a subject that ends in `.score`.
std::optional<Edit> with_cut(const Evidence& evidence, const Goal& goal, double cut, double weight);

}  // namespace mlassay
