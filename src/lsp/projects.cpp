#include "lsp/projects.h"

#include "base/text.h"
#include "lsp/message.h"
#include "lsp/uri.h"
#include "scan/project.h"
#include "source/file_names.h"

namespace mlassay::lsp {
namespace {

bool is_foreign(const fs::path& part) {
    return part.native().starts_with('.') || is_one_of(part.native(), {"site-packages", "node_modules"});
}

Scope scope_in(const fs::path& folder, const fs::path& file) {
    fs::path root = folder;
    try {
        root = find_project_root({{file, ""}}, folder);
    } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): what can't be read is no project
    }
    return {root, is_inside(root, folder) ? root : folder};
}

}  // namespace

bool Projects::configure(const Json& settings) {
    std::map<fs::path, std::string> interpreters;
    std::vector<std::string> arguments;
    try {
        interpreters[""] = text_member(settings, "python");
        for (const auto& [uri, python] : member_or<std::map<std::string, std::string>>(settings, "interpreters", {})) {
            if (const std::optional<fs::path> folder = path_of(uri)) interpreters[*folder] = python;
        }
        arguments = member_or(settings, "arguments", arguments);
    } catch (const Json::exception&) {
        throw Refusal(ErrorCode::invalid_params,
                      "mlassay's settings were not taken: `python` must be a text, `arguments` a list of texts, and "
                      "`interpreters` a text for each folder");
    }
    const bool is_new = interpreters != interpreters_ || arguments != arguments_;
    interpreters_ = std::move(interpreters);
    arguments_ = std::move(arguments);
    return is_new;
}

std::optional<fs::path> Projects::folder_of(const fs::path& path) const {
    std::optional<fs::path> innermost;
    for (const fs::path& folder : folders_) {
        if (is_inside(path, folder)) innermost = folder;
    }
    return innermost;
}

std::optional<Scope> Projects::scope_of(const fs::path& file) const {
    if (!is_python_file(file.native())) return std::nullopt;
    if (folders_.empty() && files_.contains(file)) return Scope{scope_in(file.parent_path(), file).root, file};
    const std::optional<fs::path> folder = folder_of(file);
    if (!folder) return std::nullopt;
    const fs::path within = file.lexically_relative(*folder);
    if (std::any_of(within.begin(), within.end(), is_foreign)) return std::nullopt;
    return scope_in(*folder, file);
}

std::set<Scope> Projects::scopes() const {
    std::set<Scope> scopes;
    const auto add = [&](const fs::path& file) {
        if (const std::optional<Scope> scope = is_file(file) ? scope_of(file) : std::nullopt) scopes.insert(*scope);
    };
    if (folders_.empty()) std::ranges::for_each(files_, add);
    for (const fs::path& folder : folders_) {
        std::set<fs::path> seen;
        for (const fs::path file : find_source_files(folder, "")) {
            if (seen.insert(file.parent_path()).second) add(folder / file);
        }
    }
    return scopes;
}

std::vector<std::string> Projects::options_for(const Scope& scope) const {
    std::vector<std::string> options;
    for (const fs::path& folder : {folder_of(scope.path).value_or(""), fs::path()}) {
        const auto found = interpreters_.find(folder);
        if (options.empty() && found != interpreters_.end() && !found->second.empty())
            options = {"--python", found->second};
    }
    options.insert(options.end(), arguments_.begin(), arguments_.end());
    return options;
}

}  // namespace mlassay::lsp
