#pragma once

#include <functional>
#include <vector>

#include "base/cancellation.h"
#include "model/target.h"

namespace mlassay {

using TargetJob = std::function<void(std::size_t worker, std::size_t target)>;

/// Runs the job for each target on up to `workers` threads. Those of a lower rank start first, where there are ranks.
/// Within a rank, a worker keeps to the targets whose libraries it has imported.
/// The first exception cancels the rest, and is thrown again here.
void for_each_target(const std::vector<const Target*>& targets, std::size_t workers, Cancellation& cancellation,
                     const TargetJob& job, const std::vector<int>& ranks = {});

/// Whether it is another method of a model than its call, with which it shares most of its code.
bool is_side_entry(const Target& target);

}  // namespace mlassay
