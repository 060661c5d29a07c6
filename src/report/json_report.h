#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

std::string json_report(const Results& results);

}  // namespace mlassay
