#pragma once

#include <string>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// Such a file is left alone, unless the user names it.
bool is_test_or_build_file(const fs::path& file);

/// For a file that doesn't parse: what the lines at its start seem to import.
std::vector<std::string> apparent_imports(const Index& index, const Outline& file);

/// For a file that doesn't parse: whether it seems to hold annotations, or another file to annotate it.
bool seems_annotated(const Index& index, const Outline& file);

}  // namespace mlassay
