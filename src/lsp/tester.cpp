#include "lsp/tester.h"

#include <fmt/format.h>

namespace mlassay::lsp {
namespace {

bool is_wide(const TargetName& subject) { return subject.file.empty() || is_folder(subject.file); }

std::string title_of(const TargetName& subject) {
    if (subject.file.empty()) return "Testing the workspace";
    return "Testing " +
           (subject.name.empty() || subject.name == "<module>" ? subject.file.filename().string() : subject.name);
}

}  // namespace

void Tester::add(Request request) {
    const TargetName& subject = request.subject;
    if (!is_wide(subject)) {
        if (!is_file(subject.file))
            throw Refusal(ErrorCode::request_failed,
                          fmt::format("there is no file {}: save it first", subject.file.string()));
        if (!session_.projects.scope_of(subject.file))
            throw Refusal(
                ErrorCode::request_failed,
                fmt::format("{} is not a Python file of the workspace: open its folder", subject.file.string()));
        if (session_.documents.has_changed({subject.file, session_.documents.saved(subject.file)}))
            session_.editor.show(Severity::warning,
                                 fmt::format("{} has unsaved changes. mlassay tests it as it was saved.",
                                             subject.file.filename().string()));
    }
    auto progress = std::make_unique<WorkProgress>(session_.editor, request.progress_token,
                                                   fmt::format("mlassay-{}", ++requests_), title_of(subject));
    tasks_.push_back({std::move(request), std::move(progress)});
}

std::optional<std::vector<Tester::Part>> Tester::plan(const TargetName& subject) const {
    std::vector<Part> parts;
    if (!is_wide(subject)) {
        if (const std::optional<Scope> scope = session_.projects.scope_of(subject.file))
            parts.push_back({*scope, {selector_for(*scope, subject.file, subject.name)}});
        return parts;
    }
    if (scanner_.is_busy()) return std::nullopt;
    for (const Scope& scope : scanner_.scopes()) {
        const bool is_whole = subject.file.empty() || is_inside(scope.path, subject.file);
        if (!is_whole && session_.projects.scope_of(subject.file / "any.py") != scope) continue;
        const fs::path& path = is_whole ? scope.path : subject.file;
        const auto is_nested = [&](const Scope& other) { return other != scope && is_inside(other.path, path); };
        if (std::ranges::none_of(scanner_.scopes(), is_nested)) {
            parts.push_back({scope, {selector_for(scope, path)}});
            continue;
        }
        // The folder would take in projects that have settings of their own, so its files are named.
        std::set<std::string> files;
        for (const auto& [name, target] : session_.ledger.targets()) {
            if (target.status != "skipped" && is_inside(name.file, path) &&
                session_.projects.scope_of(name.file) == scope)
                files.insert(selector_for(scope, name.file));
        }
        if (!files.empty()) parts.push_back({scope, {files.begin(), files.end()}});
        if (session_.ledger.failures().contains(scope) && files.empty())
            parts.push_back({scope, {selector_for(scope, path)}});
    }
    return parts;
}

void Tester::advance() {
    // One that was cancelled while it waited needs no turn.
    for (std::size_t i = tasks_.size(); i-- > 1;) {
        if (!tasks_[i].summary.interrupted) continue;
        conclude(tasks_[i]);
        tasks_.erase(tasks_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    while (!tasks_.empty() && advance(tasks_.front())) {
        conclude(tasks_.front());
        tasks_.pop_front();
    }
}

bool Tester::advance(Task& task) {
    if (job_) follow(task);
    while (!job_ && !task.summary.interrupted) {
        if (!task.parts) task.parts = plan(task.request.subject);
        if (!task.parts) return false;
        if (task.started == task.parts->size()) break;
        const Part& part = (*task.parts)[task.started++];
        try {
            job_.emplace(std::vector<std::string>{session_.executable, "test"}, part.scope, part.selectors,
                         session_.projects, session_.documents);
        } catch (const std::exception& error) {
            task.summary.failures.emplace_back(error.what());
        }
    }
    return !job_;
}

void Tester::follow(Task& task) {
    if (const std::optional<Job::Step> step = job_->read(); step && !task.summary.interrupted) {
        const std::size_t percentage =
            ((100 * (task.started - 1)) + (100 * step->done / step->total)) / task.parts->size();
        task.progress->report(step->text, static_cast<int>(std::min<std::size_t>(percentage, 100)));
    }
    if (!job_->run().is_over()) return;
    try {
        const Json report = job_->run().report();
        task.summary.add(report, !task.request.subject.name.empty());
        task.summary.unplaced += session_.ledger.record_test(*job_, report);
    } catch (const std::exception& error) {
        if (!task.summary.interrupted) task.summary.failures.emplace_back(error.what());
    }
    job_.reset();
}

void Tester::conclude(Task& task) {
    const Summary& summary = task.summary;
    task.progress.reset();
    for (const std::string& line : summary.failures) session_.editor.log(Severity::error, line);
    for (const std::string& line : summary.gaps) session_.editor.log(Severity::warning, line);
    for (const std::string& line : summary.notes) session_.editor.log(Severity::note, line);
    session_.editor.show(summary.severity(), summary.text());
    ended_.push_back({task.request.id, task.was_withdrawn, summary});
}

void Tester::answer() {
    for (const auto& [id, was_withdrawn, summary] : std::exchange(ended_, {})) {
        if (was_withdrawn) {
            session_.editor.refuse(id, ErrorCode::request_cancelled, "the test was cancelled");
        } else {
            session_.editor.respond(id, {{"tested", summary.tested},
                                         {"findings", summary.findings},
                                         {"interrupted", summary.interrupted},
                                         {"message", summary.text()}});
        }
    }
}

void Tester::cancel(Task& task) {
    task.summary.interrupted = true;
    if (job_ && &task == &tasks_.front()) job_->run().interrupt();
}

void Tester::cancel_request(const Json& id) {
    for (Task& task : tasks_) {
        if (task.request.id != id) continue;
        task.was_withdrawn = true;
        cancel(task);
    }
}

void Tester::cancel_progress(const Json& token) {
    for (Task& task : tasks_) {
        if (task.progress->token() == token) cancel(task);
    }
}

void Tester::cancel_subject(const TargetName& subject) {
    for (Task& task : tasks_) {
        if (subject.file.empty() || task.request.subject == subject) cancel(task);
    }
}

void Tester::abandon() {
    job_.reset();
    for (const Task& task : tasks_) ended_.push_back({task.request.id, true, {}});
    tasks_.clear();
    answer();
}

std::vector<TargetName> Tester::subjects() const {
    std::vector<TargetName> subjects;
    subjects.reserve(tasks_.size());
    for (const Task& task : tasks_) subjects.push_back(task.request.subject);
    return subjects;
}

}  // namespace mlassay::lsp
