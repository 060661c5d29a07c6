#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "services/real_answer.h"

namespace mlassay {

/// Answers that a service really gave. Each is `{"call", "sha256", "answer"}`, perhaps with its `"request"`.
class Recordings {
public:
    static constexpr int kFormat = 1;

    /// Reads JSON Lines. A broken line is named in `skipped`. Throws `Error` for a file without a good one.
    void read(const fs::path& file, std::vector<std::string>& skipped);
    void add(Json recording);

    /// One whose request agrees, or else one that has none.
    [[nodiscard]] std::optional<Json> find(const RealRequest& request) const;

private:
    std::multimap<std::pair<std::string, std::string>, Json> by_input_;
};

}  // namespace mlassay
