#pragma once

#include <functional>
#include <vector>

#include "base/cancellation.h"
#include "model/target.h"

namespace mlassay {

/// `share` is the part of the remaining time that is this target's.
using TargetJob = std::function<void(std::size_t worker, std::size_t target, double share)>;

/// Runs the job for each target on up to `workers` threads. A worker keeps to targets with the same prelude
/// while there are any, since a change costs it the import of the frameworks.
/// The first exception cancels the rest, and is thrown again here.
void for_each_target(const std::vector<const Target*>& targets, std::size_t workers, Cancellation& cancellation,
                     const TargetJob& job);

}  // namespace mlassay
