#pragma once

#include "base/files.h"
#include "model/results.h"

namespace mlassay {

/// The reverse of `json_report`, for the report of a test. Throws `Error`.
Results read_report(const fs::path& file);

/// The reverse of `json_finding`. Throws `Json::exception`.
Finding read_finding(const Json& json);

}  // namespace mlassay
