#pragma once

#include "source/source.h"

namespace mlassay {

/// What the store keeps of a fix, so that a later command can apply it: its edits, and a digest of their file.
Json storable_fix(const fs::path& root, const Fix& fix);

/// Whether the file is still the one for which the stored fix was made. `read_fix` gives the edits.
bool is_fix_current(const Json& stored_fix, const Source& source);

}  // namespace mlassay
