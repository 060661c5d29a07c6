#pragma once

#include <istream>
#include <ostream>

#include "base/cancellation.h"
#include "base/files.h"

namespace mlassay {

/// Runs exported tests for `mlassay.testing`, a JSON line each way, until the input ends or has an empty line.
///
/// A request names its `python`, and either a `case` file, or a `test` with its `file`, its `imports` and the
/// arguments of `confined`. The reply has the `outcomes` that `export/exported_run.h` describes, or an `error`.
void serve_tests(const fs::path& executable, std::istream& requests, std::ostream& replies,
                 const Cancellation& cancellation);

}  // namespace mlassay
