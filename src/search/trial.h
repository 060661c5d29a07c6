#pragma once

#include <cstdint>
#include <functional>

#include "model/case.h"

namespace mlassay {

/// What came of running a variation of a failing case.
enum class TrialResult : std::uint8_t {
    same_failure,
    something_else,
    gone_elsewhere,  // the failure is gone, but only because its line no longer ran
    inconclusive,    // it is not valid, or was stopped before it got as far
    no_budget,       // it was not run, and no more will be
};

/// Runs the case, and updates it with the answers that it used.
using Trial = std::function<TrialResult(Case&)>;

}  // namespace mlassay
