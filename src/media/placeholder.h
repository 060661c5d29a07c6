#pragma once

#include "base/files.h"

namespace mlassay {

/// Draws the pictures that `images` stands for into the folder. They are valid files that show nothing in particular.
void write_placeholder_pictures(const fs::path& folder);

}  // namespace mlassay
