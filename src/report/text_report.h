#pragma once

#include <string>

#include "model/results.h"
#include "report/terminal.h"

namespace mlassay {

std::string text_report(const Results& results, const Palette& palette);
/// How much was tested and what was found, in one line; and a second that names what did not run.
std::string text_summary(const Results& results, const Palette& palette);
/// Without the seconds, so that equal runs give equal reports.
std::string timeless_summary(const Results& results);
std::string text_scan(const Results& results, const Palette& palette);
std::string text_replay(const Results& results, const Palette& palette);

}  // namespace mlassay
