#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lsp/documents.h"
#include "lsp/engine_run.h"
#include "lsp/projects.h"

namespace mlassay::lsp {

/// A run of the engine on one project, together with the version of each file that it started on.
class Job {
public:
    /// `command` is the executable and its subcommand. Throws `Error`.
    Job(std::vector<std::string> command, Scope scope, const std::vector<std::string>& selectors,
        const Projects& projects, Documents& documents);

    [[nodiscard]] const Scope& scope() const { return scope_; }
    [[nodiscard]] const std::map<fs::path, TextPtr>& versions() const { return versions_; }
    EngineRun& run() { return *run_; }

    /// A target that has had its turn.
    struct Step {
        std::size_t done = 0;
        std::size_t total = 1;
        std::string text;
    };
    /// Takes what the engine has written, and gives its latest step, if there is a new one. Never waits.
    std::optional<Step> read();
    /// How many the search of this target met. The report gives a shared bug to one target only.
    [[nodiscard]] std::size_t findings_of(const std::string& target) const;

    /// For anything of the report that has a `file` and a `line`. Nothing where that line was changed or moved on disk
    /// during the run, since the engine may have read either version.
    [[nodiscard]] std::optional<Anchor> anchor(const Json& place) const;

private:
    Scope scope_;
    Documents& documents_;
    std::map<fs::path, TextPtr> versions_;
    std::map<std::string, std::size_t> findings_;
    std::optional<EngineRun> run_;
};

/// How a file, a folder or a function in a file is named on a command line that runs in the project's root.
std::string selector_for(const Scope& scope, const fs::path& path, const std::string& name = "");

}  // namespace mlassay::lsp
