#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace mlassay {

// Each gives HTML, in which all that came from the results is escaped.

/// Each line, coloured.
std::vector<std::string> coloured_lines(const std::string& source);
/// A link to the line, where the page has its file.
std::string place_link(const Results& results, const Place& place);
std::string source_files(const Results& results);

std::string clause_section(const Results& results, const ClauseAccuracy& clause);

std::string percent(double share);
std::string meter(double share, std::string_view tone);
/// Empty where the finding has no such figures.
std::string fix_bars(const Finding& finding);
std::string rule_map(const Finding& finding);
std::string influence_map(const Finding& finding);
/// With the cut that a finding's fix suggests, if any does.
std::string score_plot(const ClauseAccuracy& clause, const std::vector<Finding>& findings);

}  // namespace mlassay
