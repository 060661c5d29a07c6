#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

std::string sarif_report(const Results& results);
std::string junit_report(const Results& results);
/// Workflow commands, which GitHub Actions shows as annotations.
std::string github_report(const Results& results);

/// Code hosts know a file by its path from the top of the repository.
inline std::string repository_path(const Results& results, const std::string& file) {
    return results.repository_folder.empty() ? file : results.repository_folder + "/" + file;
}

}  // namespace mlassay
