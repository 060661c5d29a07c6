#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.h"
#include "ci/baseline_entry.h"

namespace mlassay {

/// What the baseline needs to know of a run, beside its results.
struct BaselineRun {
    fs::path root;
    bool is_partial = false;  // some of the project's targets may not have had their turn
    /// Runs a case again, and says whether its finding is fixed. Empty for a command that runs no code.
    std::function<bool(const StoredFinding&)> is_fixed;
};

/// A file of known findings. Without a path, it knows none and does nothing.
class Baseline {
public:
    /// Reads the file, so that a wrong one is refused before the run. Throws `Error`.
    Baseline(fs::path file, bool will_update);

    /// Whether it has an entry of that id.
    [[nodiscard]] bool may_know(const Finding& finding) const {
        return std::ranges::count(entries_, finding.id, &BaselineEntry::id) > 0;
    }

    /// Sets the known findings aside. Where the file is to be updated, that is all of them.
    void apply(const BaselineRun& run, Results& results);

private:
    void update(const BaselineRun& run, Results& results);
    void write(const std::vector<BaselineEntry>& entries) const;
    void set_known_aside(const LinesOf& lines_of, Results& results) const;

    fs::path file_;
    bool will_update_;
    std::vector<BaselineEntry> entries_;
};

}  // namespace mlassay
