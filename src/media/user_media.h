#pragma once

#include <string>
#include <vector>

#include "base/size_limits.h"
#include "media/sample.h"

namespace mlassay {

/// Each path is a folder with `<label>/*` in it, or a CSV, TSV or JSON Lines file with `label` and `text` or `file`.
///
/// A broken picture, sound or row is left out, and named in `skipped` with the reason. Throws `Error` for a path that
/// gives nothing. The order is that of the paths, then of names or rows.
std::vector<Sample> read_user_media(const std::vector<fs::path>& paths, std::vector<std::string>& skipped,
                                    const SizeLimits& limits = {});

}  // namespace mlassay
