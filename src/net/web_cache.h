#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace mlassay {

/// Where a download came from, and on what terms.
struct Credit {
    std::string source;
    std::string licence;
};

/// Downloads by their address, each with a JSON file of its credit. Several processes may share the folder.
class WebCache {
public:
    /// An empty path keeps nothing.
    explicit WebCache(const fs::path& folder);

    /// Nothing where the entry is missing or damaged.
    [[nodiscard]] std::optional<std::string> find(const std::string& address) const;

    /// Throws `Error`.
    void keep(const std::string& address, std::string_view body, const Credit& credit) const;

private:
    fs::path folder_;
};

/// Nobody sees the file half written. Throws `Error`.
void write_whole_file(const fs::path& path, std::string_view content);

}  // namespace mlassay
