#pragma once

#include <vector>

#include "base/files.h"
#include "model/vocabulary.h"

namespace mlassay {

/// Reads rows of an id and a label, as Open Images publishes them, with or without a header.
/// A `.txt` file holds a category a line. Throws `Error`.
std::vector<Vocabulary::Entry> read_vocabulary(const fs::path& file);

/// Reads a label a line, after a first line `Label` if there is one. Throws `Error`.
std::vector<Vocabulary::Entry> read_label_lines(const fs::path& file);

}  // namespace mlassay
