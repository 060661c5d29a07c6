#pragma once

#include <string>
#include <vector>

#include "model/finding.h"
#include "report/terminal.h"

namespace mlassay {

/// One line on a finding, such as its input.
struct Detail {
    std::string label;
    std::string content;
};

std::vector<Detail> details_of(const Finding& finding);
/// The first lines of the message, without a framework's colours.
std::string plain_message(const Finding& finding);
/// The title, the message and the details, for a tool that shows the source itself.
std::string description_of(const Finding& finding);

/// Each ends with an empty line.
std::string text_finding(const Finding& finding, const std::string& replay_options, const Palette& palette);
std::string text_problem(const Problem& problem, const Palette& palette);

}  // namespace mlassay
