#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/json.h"

namespace mlassay::lsp {

/// The part of one project that the editor has open.
struct Scope {
    fs::path root;
    fs::path path;  // the root, a folder below it, or one file

    auto operator<=>(const Scope&) const = default;
};

/// The editor's folders and settings. A folder may hold several projects, or be a part of one.
class Projects {
public:
    void add_folder(const fs::path& folder) { folders_.insert(folder); }
    void remove_folder(const fs::path& folder) { folders_.erase(folder); }
    /// It counts only while there is no folder: otherwise, a file from elsewhere is some library's.
    void add_file(const fs::path& file) { files_.insert(file); }

    /// Whether that changed anything. Throws `Refusal`, and keeps the settings, where one has the wrong type.
    bool configure(const Json& settings);

    /// Nothing for a file that is none of the user's Python files.
    [[nodiscard]] std::optional<Scope> scope_of(const fs::path& file) const;
    /// It searches the folders.
    [[nodiscard]] std::set<Scope> scopes() const;

    /// What the settings add to a command line.
    [[nodiscard]] std::vector<std::string> options_for(const Scope& scope) const;

private:
    /// The innermost.
    [[nodiscard]] std::optional<fs::path> folder_of(const fs::path& path) const;

    std::set<fs::path> folders_;
    std::set<fs::path> files_;
    std::map<fs::path, std::string> interpreters_;  // by folder, and under the empty path for all others
    std::vector<std::string> arguments_;
};

}  // namespace mlassay::lsp
