#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/case.h"

namespace mlassay {

// A *mark* (`kSampleMark`) is the place in a case's texts at which the runner puts a realistic text.

/// Runs a case with this text at its marks, and gives the texts that the program then sends to the service.
using SendText = std::function<std::vector<std::string>(const Case& marked, const std::string& text)>;

/// Puts `kSampleMark` into the case's texts so that a realistic one comes out of the program's preprocessing as whole
/// as can be. `sent` is what the case sends as it is, and not empty. Where no marked case gets to the call, it is left
/// unmarked.
Case with_sample_marked(const Case& base, const std::vector<std::string>& sent, const SendText& send);

}  // namespace mlassay
