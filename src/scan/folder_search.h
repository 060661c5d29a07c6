#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// What a folder of the project holds. Paths are relative to the project, and in order.
struct FolderSearch {
    std::vector<std::string> sources;
    std::vector<std::string> documents;  // pages and configuration files that git doesn't ignore
    /// Files and folders that were passed over although git tracks source there, or may do so. Each with the reason.
    std::map<std::string, std::string> left_out;

    /// For the report: one for each reason.
    [[nodiscard]] std::vector<std::string> notes() const;
};

/// Passes over hidden names, environments, and what git ignores and doesn't track, but never over `folder` itself.
FolderSearch search_folder(const fs::path& root, const std::string& folder);

}  // namespace mlassay
