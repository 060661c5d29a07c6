#pragma once

#include "base/files.h"

namespace mlassay {

/// Writes the pictures, sounds and texts that parameters get into the folder. They are valid files of nothing in
/// particular.
void write_placeholders(const fs::path& folder);

}  // namespace mlassay
