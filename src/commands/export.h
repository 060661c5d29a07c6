#pragma once

#include <string>
#include <vector>

#include "export/test_file.h"
#include "store/store.h"
#include "subject/workspace.h"

namespace mlassay {

struct ExportReport {
    std::string text;
    bool has_failed = false;  // it was interrupted, or there were findings and none has a test
};

/// Writes a file of tests for each stored finding. It never changes one that is there: that may have been edited, and
/// guards its bug's fix.
class Exporter {
public:
    /// Throws `Error` if the folder can't be one.
    Exporter(fs::path root, fs::path folder);

    /// The best witness of each finding of each target's last run, and on request each target's examples.
    std::vector<StoredFinding> choose(bool with_passing);

    void write(Workspace& workspace, const std::vector<Listing>& listings, const std::vector<StoredFinding>& stored);

    [[nodiscard]] ExportReport report(bool was_interrupted) const;

private:
    void write_one(Workspace& workspace, const Target& target, const StoredFinding& stored);
    void save(const TestFile& file, const std::string& subject);
    /// Says so if the folder has a file that ends like this.
    bool keeps(const std::string& ending);
    void leave_out(const StoredFinding& stored, const std::string& reason);
    [[nodiscard]] std::string shown(const fs::path& path) const;

    fs::path root_;
    fs::path folder_;
    std::string text_;
    std::size_t failing_ = 0;
    std::size_t passing_ = 0;
    std::size_t kept_ = 0;
    std::size_t left_out_ = 0;
    std::size_t moot_ = 0;  // of those
};

}  // namespace mlassay
