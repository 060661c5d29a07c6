#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

/// One page that needs no other file, no network and no script.
std::string html_report(const Results& results);

}  // namespace mlassay
