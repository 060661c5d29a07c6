#pragma once

#include <string>
#include <vector>

#include "subject/subject.h"

namespace mlassay {

/// Learns a loaded network's inputs, which the subject's signature then describes. They also stand where no case passes
/// for a reason that no input can mend. Otherwise it throws `Untestable`, with an annotation to start from.
NetworkInputs learn_inputs(Subject& subject, const Target& target, const Settings& settings, Moment deadline);

/// As decorators, in the user's language.
std::vector<std::string> annotations_of_call(const NetworkInputs& inputs);
std::vector<std::string> annotations_of_constructor(const NetworkInputs& inputs);

}  // namespace mlassay
