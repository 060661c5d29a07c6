#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "lsp/scanner.h"
#include "lsp/summary.h"
#include "lsp/work_progress.h"

namespace mlassay::lsp {

/// Runs the tests that the user asks for, one request after another. Nothing else in the server runs their code.
class Tester {
public:
    /// A function, a file, a folder or, with an empty path, all.
    struct Request {
        Json id;
        Json progress_token;
        TargetName subject;
    };

    Tester(Session& session, const Scanner& scanner) : session_(session), scanner_(scanner) {}

    /// Throws `Refusal` for what can't be tested.
    void add(Request request);
    /// Starts and ends tests. Never waits.
    void advance();
    /// Answers the requests whose tests have ended. It comes after their findings have been published.
    void answer();

    // A cancelled test keeps what it has found.
    void cancel_request(const Json& id);
    void cancel_progress(const Json& token);
    /// With an empty path, all.
    void cancel_subject(const TargetName& subject);
    /// Ends all at once, and answers their requests.
    void abandon();

    /// Of those that run or wait.
    [[nodiscard]] std::vector<TargetName> subjects() const;
    std::vector<int> descriptors() { return job_ ? job_->run().descriptors() : std::vector<int>{}; }

private:
    struct Part {
        Scope scope;
        std::vector<std::string> selectors;
    };
    struct Task {
        Request request;
        std::unique_ptr<WorkProgress> progress;
        std::optional<std::vector<Part>> parts;  // a run for each project, once they are known
        std::size_t started = 0;
        Summary summary;
        bool was_withdrawn = false;  // by cancelling the request itself
    };

    struct Ended {
        Json id;
        bool was_withdrawn;
        Summary summary;
    };

    /// Nothing while the projects are still being scanned.
    [[nodiscard]] std::optional<std::vector<Part>> plan(const TargetName& subject) const;
    /// Whether the task is over.
    bool advance(Task& task);
    void follow(Task& task);
    void cancel(Task& task);
    void conclude(Task& task);

    Session& session_;
    const Scanner& scanner_;
    std::deque<Task> tasks_;
    std::optional<Job> job_;  // of the first task
    std::vector<Ended> ended_;
    std::size_t requests_ = 0;
};

}  // namespace mlassay::lsp
