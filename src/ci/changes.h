#pragma once

#include "ci/repository.h"
#include "subject/workspace.h"

namespace mlassay {

/// The changed files, to which `--changed` limits a run.
class Changes {
public:
    /// Since the merge base with `name`, or since HEAD where that is empty. Throws `Error`.
    Changes(const fs::path& root, const std::string& name, const Settings& settings, const Cancellation& cancellation);

    /// Has the workspace, which has been read, list only the targets that can reach a changed file.
    void restrict(Workspace& workspace, Results& results) const;

    /// Once they are listed: says how many were left out.
    void report(Workspace& workspace, Results& results) const;

private:
    /// Empty where there is none.
    [[nodiscard]] std::string change_that_bears_on_all(Workspace& workspace) const;
    [[nodiscard]] bool settings_differ() const;
    [[nodiscard]] std::set<const Outline*> formerly_annotated(const Index& index) const;

    fs::path root_;
    Repository repository_;
    std::optional<std::string> base_;
    std::string since_;  // for people
    std::set<std::string> files_;
};

/// Whether the word after `--changed` is a target, and not its value. Throws `Error` where it could be either.
bool is_target_after_changed(const std::string& word, const Cancellation& cancellation);

}  // namespace mlassay
