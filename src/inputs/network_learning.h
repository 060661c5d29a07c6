#pragma once

#include <string>
#include <vector>

#include "subject/subject.h"

namespace mlassay {

/// Learns a loaded network's inputs, which the subject's signature then describes. Where no guess passes, it throws
/// `Untestable` with an annotation to start from, unless the best one shows a finding: an undefined name or a NaN.
NetworkInputs learn_inputs(Subject& subject, const Target& target, const Settings& settings, Moment deadline);

/// A remark for the target's reason where these inputs leave training out. Otherwise empty.
std::string untested_mode(const NetworkInputs& inputs);

/// As decorators, in the user's language.
std::vector<std::string> annotations_of_call(const NetworkInputs& inputs);
std::vector<std::string> annotations_of_constructor(const NetworkInputs& inputs);

}  // namespace mlassay
