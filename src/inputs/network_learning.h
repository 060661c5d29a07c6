#pragma once

#include <string>
#include <vector>

#include "subject/subject.h"

namespace mlassay {

/// Learns a loaded network's inputs, which the subject's signature then describes. Where no example passes, it throws
/// `Untestable` with an annotation to start from, unless the best one shows a finding. Guessing may take this `share`
/// of the run's time that is left.
NetworkInputs learn_inputs(Subject& subject, double share = 1);

/// For the target's reason: the mode and the options that these inputs leave out.
std::vector<std::string> gaps_of(const NetworkInputs& inputs);

}  // namespace mlassay
