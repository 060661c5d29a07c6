#include "lsp/scanner.h"

#include <fmt/format.h>

#include "source/file_names.h"

namespace mlassay::lsp {
namespace {

// Changes come in bursts: a save is also reported by the file watcher, and a checkout changes many files.
constexpr double kPauseSeconds = 0.2;

}  // namespace

void Scanner::scan_all() { must_search_ = true; }

void Scanner::file_changed(const fs::path& file) {
    session_.documents.reread(file);
    const bool is_source = is_python_file(file.native());
    const std::optional<Scope> scope = session_.projects.scope_of(is_source ? file : file.parent_path() / "any.py");
    if (is_source && !scope) return;
    if (is_source && scopes_.contains(*scope) && is_file(file) && file.filename() != "setup.py") {
        waiting_.insert(*scope);
    } else if (scope || std::ranges::find(scopes_, file.parent_path(), &Scope::root) != scopes_.end()) {
        must_search_ = true;
    }
    end_of_pause_ = after_seconds(kPauseSeconds);
}

void Scanner::file_opened(const fs::path& file) {
    const auto known = scanned_.find(file);
    if (known == scanned_.end() || known->second != session_.documents.saved(file)) file_changed(file);
}

void Scanner::advance() {
    if (job_) {
        job_->read();
        if (!job_->run().is_over()) return;
        try {
            session_.ledger.record_scan(*job_, job_->run().report(), session_.projects);
        } catch (const std::exception& error) {
            fail(job_->scope(), error.what());
        }
        job_.reset();
    }
    if (Clock::now() < end_of_pause_) return;
    if (std::exchange(must_search_, false)) {
        waiting_ = scopes_ = session_.projects.scopes();
        session_.ledger.keep_only(scopes_);
    }
    while (!job_ && !waiting_.empty()) {
        const Scope scope = waiting_.extract(waiting_.begin()).value();
        try {
            job_.emplace(std::vector<std::string>{session_.executable, "scan"}, scope,
                         std::vector{selector_for(scope, scope.path)}, session_.projects, session_.documents);
            for (const auto& [file, text] : job_->versions()) {
                if (is_inside(file, scope.path)) scanned_[file] = text;
            }
        } catch (const std::exception& error) {
            fail(scope, error.what());
        }
    }
}

void Scanner::fail(const Scope& scope, const std::string& reason) {
    const bool is_known =
        std::ranges::any_of(session_.ledger.failures(), [&](const auto& entry) { return entry.second == reason; });
    session_.ledger.record_failure(scope, reason);
    if (!is_known)
        session_.editor.show(Severity::error,
                             fmt::format("mlassay can't scan {}: {}", scope.path.filename().string(), reason));
}

}  // namespace mlassay::lsp
