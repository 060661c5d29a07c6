#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

constexpr int kReportSchema = 1;

std::string json_report(const Results& results);
Json json_finding(const Finding& finding);

}  // namespace mlassay
