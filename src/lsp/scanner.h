#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "lsp/job.h"
#include "lsp/session.h"

namespace mlassay::lsp {

/// Keeps the list of targets up to date, one project at a time. A scan runs none of the user's code.
class Scanner {
public:
    explicit Scanner(Session& session) : session_(session) {}

    /// Finds the projects anew, and scans each.
    void scan_all();
    /// For a Python file or a project's settings that changed on disk.
    void file_changed(const fs::path& file);
    /// Not every editor tells of changes on disk, so it may be new, or may have changed since its scan.
    void file_opened(const fs::path& file);
    /// Starts and ends scans. Never waits.
    void advance();

    [[nodiscard]] bool is_busy() const { return job_ || !waiting_.empty() || must_search_; }
    [[nodiscard]] const std::set<Scope>& scopes() const { return scopes_; }
    std::vector<int> descriptors() { return job_ ? job_->run().descriptors() : std::vector<int>{}; }

private:
    void fail(const Scope& scope, const std::string& reason);

    Session& session_;
    std::set<Scope> scopes_;
    std::set<Scope> waiting_;
    std::map<fs::path, TextPtr> scanned_;
    bool must_search_ = false;
    Moment end_of_pause_;
    std::optional<Job> job_;
};

}  // namespace mlassay::lsp
