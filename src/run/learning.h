#pragma once

#include <string>
#include <vector>

#include "run/subject.h"

namespace mlassay {

/// Learns a loaded network's inputs, which the subject's signature then describes. They also stand where no case passes
/// for a reason that no input can mend. Otherwise it throws `Untestable`, with an annotation to start from.
Learned learn_inputs(Subject& subject, const Target& target, const Settings& settings, Moment deadline);

/// As decorators, in the user's language.
std::vector<std::string> annotations_of_call(const Learned& inputs);
std::vector<std::string> annotations_of_constructor(const Learned& inputs);

}  // namespace mlassay
