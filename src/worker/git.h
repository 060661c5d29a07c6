#pragma once

#include <string>
#include <vector>

#include "base/cancellation.h"
#include "base/files.h"

namespace mlassay {

struct GitReply {
    bool succeeded = false;
    std::string output;
    std::string complaint;

    /// The output of a command that was given `-z`.
    [[nodiscard]] std::vector<std::string> names() const;
};

/// Runs the user's own `git` in a folder. It fails also where there is no such program. Throws `Error` and `Cancelled`.
GitReply ask_git(const fs::path& folder, std::vector<std::string> words, const Cancellation& cancellation = {});

}  // namespace mlassay
