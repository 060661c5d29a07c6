#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "worker/git.h"

namespace mlassay {

/// The git repository around a project, asked through the user's own `git`. Everything throws `Error`.
class Repository {
public:
    Repository(fs::path project, const Cancellation& cancellation);

    [[nodiscard]] bool has_commit(const std::string& name) const { return commit_named(name).has_value(); }

    /// HEAD, or its merge base with `name` if there is one. Nothing before the first commit.
    [[nodiscard]] std::optional<std::string> base(const std::string& name) const;

    /// What the working tree has changed, lost or gained since, whether git tracks it or not, unless git ignores it.
    /// The paths are relative to the project, and may lead out of it.
    [[nodiscard]] std::set<std::string> changed_since(const std::optional<std::string>& commit) const;

    /// Empty where the commit has no such file.
    [[nodiscard]] std::string text_at(const std::string& commit, const std::string& file) const;

    /// The project's Python files in which the commit has one of the words.
    [[nodiscard]] std::vector<std::string> sources_with(const std::string& commit,
                                                        const std::vector<std::string>& words) const;

private:
    [[nodiscard]] GitReply ask(const fs::path& folder, std::vector<std::string> words) const {
        return ask_git(folder, std::move(words), cancellation_);
    }
    [[nodiscard]] std::optional<std::string> commit_named(const std::string& name) const;

    fs::path project_;
    const Cancellation& cancellation_;
    fs::path top_;
};

}  // namespace mlassay
