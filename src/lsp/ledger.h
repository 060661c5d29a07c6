#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lsp/explanation.h"
#include "lsp/job.h"
#include "model/place.h"

namespace mlassay::lsp {

struct TargetName {
    fs::path file;
    std::string name;  // within it, such as `UNet.forward`. Empty for the file as a whole.

    auto operator<=>(const TargetName&) const = default;
};

/// What a scan or a test said of a target.
struct KnownTarget {
    Anchor anchor;
    std::string status;
    std::string reason;
    std::size_t cases = 0;
    std::size_t findings = 0;
};

struct KnownFinding {
    struct Fix {
        Anchor line;
        std::string text;
    };

    std::string id;  // unique among projects
    TargetName target;
    Anchor anchor;
    Severity severity = Severity::error;
    Explanation explanation;
    std::vector<std::pair<Anchor, std::string>> callers;
    std::optional<Fix> fix;
    bool was_listed = false;  // its target, by a scan
};

/// A wrong annotation or setting.
struct KnownProblem {
    fs::path root;
    Anchor anchor;
    Severity severity = Severity::error;
    std::string topic;
    std::string message;
};

/// All that scans and tests have told the server.
class Ledger {
public:
    void record_scan(const Job& job, const Json& report, const Projects& projects);
    /// Gives the number of findings that can't be placed, because their line was changed on disk during the run.
    std::size_t record_test(const Job& job, const Json& report);
    /// Why the scope can't be scanned.
    void record_failure(const Scope& scope, const std::string& reason);
    /// Forgets all of the files that lie in none of these.
    void keep_only(const std::set<Scope>& scopes);

    [[nodiscard]] const std::map<TargetName, KnownTarget>& targets() const { return targets_; }
    /// Of its last test, if it had one.
    [[nodiscard]] const KnownTarget* outcome_of(const TargetName& target) const;
    /// Each bug once, as it was found last.
    [[nodiscard]] std::vector<const KnownFinding*> findings() const;
    [[nodiscard]] const std::vector<KnownProblem>& problems() const { return problems_; }
    [[nodiscard]] const std::map<Scope, std::string>& failures() const { return failures_; }

    /// Grows with every change.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    void record_problems(const Job& job, const Json& report, const std::set<fs::path>& examined);

    std::map<TargetName, KnownTarget> targets_;
    std::map<TargetName, KnownTarget> outcomes_;
    std::vector<KnownFinding> findings_;  // the oldest first
    std::vector<KnownProblem> problems_;
    std::map<Scope, std::string> failures_;
    std::size_t revision_ = 0;
};

}  // namespace mlassay::lsp
