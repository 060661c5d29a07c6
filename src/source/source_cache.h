#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// Shrinking judges thousands of failures at the same lines, so each file is read once. For one thread.
class SourceCache {
public:
    const std::vector<std::string>& lines_of(const fs::path& file) {
        const auto [entry, is_new] = files_.try_emplace(file.string());
        if (is_new) entry->second = read_lines(file);
        return entry->second;
    }

private:
    std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace mlassay
