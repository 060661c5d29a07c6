#pragma once

#include <string_view>

#include "base/cancellation.h"
#include "base/files.h"

namespace mlassay::lsp {

/// Speaks the Language Server Protocol on standard input and output, until it is told to exit or the editor is gone.
/// Gives the exit status: 0 after a `shutdown`, and else 1.
int serve(const fs::path& executable, std::string_view version, const Cancellation& cancellation);

}  // namespace mlassay::lsp
