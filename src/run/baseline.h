#pragma once

#include <map>
#include <string>

#include "base/files.h"
#include "model/results.h"

namespace mlassay {

/// A file of known findings. Without a path, it knows none and does nothing.
class Baseline {
public:
    /// Reads the file, so that a wrong one is refused before the run. Throws `Error`.
    Baseline(fs::path file, bool will_update);

    /// Sets the known findings aside. Where the file is to be updated, that is all of them.
    void apply(const fs::path& root, Results& results);

private:
    void update(const fs::path& root, Results& results);
    /// Those that the run would have found if they were still there.
    [[nodiscard]] std::vector<std::string> gone(const fs::path& root, const Results& results) const;

    fs::path file_;
    bool will_update_;
    std::map<std::string, Json> entries_;  // by id
};

}  // namespace mlassay
