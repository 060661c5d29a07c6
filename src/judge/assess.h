#pragma once

#include <cstdint>
#include <vector>

#include "model/finding.h"

namespace mlassay {

/// A reason to think that a finding may not be the program's fault. `assess.cpp` has the table of what each costs.
enum class Doubt : std::uint8_t {
    inferred_value,
    no_guess_passed,
    inferred_shapes,
    short_training,
    stand_in_answers,
    few_inputs,
    only_a_guess,
    several_changes,
    not_run_that_way,
    made_up_values,
    no_time_to_tell,
    may_be_chance,
    not_seen_on_input,
    no_limit_meant,
    stand_in_disagrees,
    condition_works,
};

/// The only place that sets a finding's severity: its kind's, lowered by these doubts and by those given before.
void assess(Finding& finding, const std::vector<Doubt>& doubts);

}  // namespace mlassay
