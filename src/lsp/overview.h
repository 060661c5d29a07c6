#pragma once

#include <vector>

#include "lsp/session.h"

namespace mlassay::lsp {

/// The answer to `mlassay/overview`: all targets and findings, for an editor's side bar.
Json overview(Session& session, const std::vector<TargetName>& running, bool is_scanning);

}  // namespace mlassay::lsp
