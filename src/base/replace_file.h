#pragma once

#include <string>

#include "base/files.h"

namespace mlassay {

/// At once, and with its permissions, so that nothing is lost if the run is killed or the disk is full. The file may be
/// new. Throws `Error`.
void replace_file(const fs::path& link, const std::string& content);

}  // namespace mlassay
