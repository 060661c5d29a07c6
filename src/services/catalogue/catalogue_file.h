#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "services/call/service.h"

namespace mlassay {

// The format is described in docs/catalogue.md. These throw `Error`, with the file and the line.

Service read_service(std::string_view text, const std::string& file, const std::vector<fs::path>& vocabulary_folders);

/// Also looks for vocabularies beside the file, and tries its steps out.
Service read_own_service(const fs::path& file, std::vector<fs::path> vocabulary_folders);

/// Each function is a call whose request holds the constraint on its answers.
Service annotated_service(const std::vector<std::string>& functions);

}  // namespace mlassay
