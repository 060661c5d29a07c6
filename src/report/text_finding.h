#pragma once

#include <string>

#include "model/finding.h"
#include "report/terminal.h"

namespace mlassay {

/// Each ends with an empty line.
std::string text_finding(const Finding& finding, const std::string& replay_options, const Palette& palette);
std::string text_problem(const Problem& problem, const Palette& palette);

}  // namespace mlassay
