#include "scan/folder_search.h"

#include <fmt/ranges.h>

#include <set>

#include "base/text.h"
#include "scan/gitignore.h"
#include "source/file_names.h"
#include "worker/git.h"

namespace mlassay {
namespace {

bool is_in_repository(const fs::path& root) {
    std::error_code error;
    for (fs::path folder = root; folder.has_filename(); folder = folder.parent_path()) {
        if (fs::exists(folder / ".git", error)) return true;
    }
    return false;
}

/// Empty for what may be the project's own code.
std::string_view reason_to_pass_over(const fs::directory_entry& entry, bool is_folder) {
    const std::string leaf = entry.path().filename();
    if (leaf.starts_with('.')) return "hidden";
    const bool is_installed =
        is_folder && (is_one_of(leaf, {"__pycache__", "node_modules"}) || is_python_environment(entry.path()) ||
                      is_file(entry.path() / "python/mlassay/runner/zygote.py"));
    return is_installed ? "taken for installed packages" : "";
}

class Searcher {
public:
    explicit Searcher(fs::path root) : root_(std::move(root)) {}

    /// In an ignored folder, only what git tracks counts.
    void search(const std::string& folder, IgnoreRules rules, bool is_in_ignored) {
        rules.add(folder, read_lines(root_ / folder / ".gitignore"));
        for (const fs::directory_entry& entry : list_folder(root_ / folder)) {
            const std::string leaf = entry.path().filename();
            std::error_code error;
            const bool is_folder = entry.is_directory(error) && !entry.is_symlink(error);
            const bool is_source = is_source_file(leaf) && entry.is_regular_file(error);
            if ((is_page(leaf) || is_settings_file(leaf)) && !is_in_ignored && !leaf.starts_with('.') &&
                entry.is_regular_file(error) && !rules.ignores(fs::path(folder) / leaf, false))
                found_.documents.push_back(fs::path(folder) / leaf);
            if ((!is_folder && !is_source) || is_one_of(leaf, {".git", ".mlassay"})) continue;
            const std::string path = fs::path(folder) / leaf;
            if (const std::string_view reason = reason_to_pass_over(entry, is_folder); !reason.empty()) {
                if (tracked().python.contains(path))
                    found_.left_out.emplace(path, fmt::format("tracked by git, but {}", reason));
                continue;
            }
            const bool is_ignored = is_in_ignored || rules.ignores(path, is_folder);
            if (is_ignored && !tracked().python.contains(path) && !tracked().notebooks.contains(path)) {
                if (!tracked().complaint.empty())
                    found_.left_out.emplace(
                        path, fmt::format("in .gitignore, and git could not say what it tracks there ({})",
                                          tracked().complaint));
            } else if (is_folder) {
                search(path, rules, is_ignored);
            } else {
                found_.sources.push_back(path);
            }
        }
    }

    FolderSearch take() { return std::move(found_); }

private:
    /// Files, and all the folders above them.
    struct Tracked {
        std::set<std::string> python;
        std::set<std::string> notebooks;
        std::string complaint;
    };

    /// Git is asked only once something is about to be passed over.
    const Tracked& tracked() {
        if (tracked_) return *tracked_;
        tracked_.emplace();
        if (!is_in_repository(root_)) return *tracked_;
        const GitReply reply = ask_git(root_, {"ls-files", "-z", "--cached", "--recurse-submodules"});
        if (!reply.succeeded)
            tracked_->complaint = reply.complaint.empty() ? "it failed" : split(reply.complaint, '\n')[0];
        for (const std::string& file : reply.names()) {
            if (!is_source_file(file)) continue;
            // Jupyter's checkpoints are often tracked, and worth no note.
            std::set<std::string>& paths = is_python_file(file) ? tracked_->python : tracked_->notebooks;
            for (fs::path path = file; !path.empty() && paths.insert(path).second;) path = path.parent_path();
        }
        return *tracked_;
    }

    fs::path root_;
    std::optional<Tracked> tracked_;
    FolderSearch found_;
};

}  // namespace

std::vector<std::string> FolderSearch::notes() const {
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const auto& [path, reason] : left_out) by_reason[reason].push_back(path);
    std::vector<std::string> all;
    all.reserve(by_reason.size());
    for (const auto& [reason, paths] : by_reason) {
        all.push_back(fmt::format("left out: {} ({}): name {} as a target to test it", fmt::join(paths, ", "), reason,
                                  paths.size() == 1 ? "it" : "one"));
    }
    return all;
}

FolderSearch search_folder(const fs::path& root, const std::string& folder) {
    IgnoreRules rules;
    rules.add("", read_lines(root / ".git/info/exclude"));
    fs::path above;
    for (const fs::path& part : fs::path(folder)) {
        rules.add(above, read_lines(root / above / ".gitignore"));
        above /= part;
    }
    Searcher searcher(root);
    searcher.search(folder, std::move(rules), false);
    return searcher.take();
}

}  // namespace mlassay
