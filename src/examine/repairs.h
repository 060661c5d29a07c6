#pragma once

#include <optional>

#include "subject/subject.h"

namespace mlassay {

/// Gives the failure's finding the first plain repair with which its case passes, and with which `usual`, a case that
/// passed before, passes the same check and gives results of the same shapes.
void try_repairs(Subject& subject, Evaluation& failure, const std::optional<Case>& usual, Moment deadline);

}  // namespace mlassay
