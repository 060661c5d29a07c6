#pragma once

#include <string_view>

#include "base/files.h"

namespace mlassay::fuzz {

// Each gives any bytes to a parser, and to what first uses its result. Only the exceptions that the engine turns into
// a clear message are caught, so any other ends the fuzzer.

void worker_protocol(std::string_view bytes);
void axis_string(std::string_view bytes);
void catalogue(std::string_view bytes);
void recordings(std::string_view bytes);
void media_list(std::string_view bytes);
void lsp_framing(std::string_view bytes);

/// Ends the process where a parser breaks its promise.
void require(bool holds, const char* promise);

/// A file that holds the bytes until the next call, alone in its folder.
fs::path as_file(std::string_view bytes);

}  // namespace mlassay::fuzz
