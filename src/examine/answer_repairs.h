#pragma once

#include <vector>

#include "judge/evidence.h"

namespace mlassay {

/// The plain repairs that might mend a crash on a service's answer, the likeliest first. None has been tried.
std::vector<Repair> repairs_for_answer(const Evidence& evidence, const Finding& finding);

}  // namespace mlassay
