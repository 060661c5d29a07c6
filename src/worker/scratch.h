#pragma once

#include "base/files.h"

namespace mlassay {

/// A run's temporary folder. It starts with the runner's files, in `python/`.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { remove_tree(path_); }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// mlassay's folder in the user's cache, or nothing where there can be none.
std::optional<fs::path> user_cache();

}  // namespace mlassay
