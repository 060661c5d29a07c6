#pragma once

#include <string>

#include "lsp/explanation.h"

namespace mlassay::lsp {

/// In Markdown, whatever comes from the user's program stays text. `is_stale`: the file has changed since the test.
std::string hover_text(const Explanation& explanation, bool is_stale, bool as_markdown);

}  // namespace mlassay::lsp
