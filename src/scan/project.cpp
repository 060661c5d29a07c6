#include "scan/project.h"

#include "base/error.h"
#include "base/text.h"
#include "scan/folder_search.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

bool is_project(const fs::path& folder) {
    return is_file(folder / "pyproject.toml") || is_file(folder / "setup.py") || is_file(folder / "setup.cfg");
}

fs::path common_folder(const std::vector<Selector>& selectors) {
    fs::path common = is_folder(selectors[0].path) ? selectors[0].path : selectors[0].path.parent_path();
    for (const Selector& selector : selectors) {
        while (!is_inside(selector.path, common)) common = common.parent_path();
    }
    return common;
}

}  // namespace

Selector parse_selector(const std::string& text) {
    const std::size_t separator = text.find("::");
    const fs::path path = text.substr(0, separator);
    const std::string name = separator == std::string::npos ? "" : replace_all(text.substr(separator + 2), "::", ".");
    if (is_folder(path) && name.empty()) return {fs::canonical(path), ""};
    if (is_folder(path)) throw Error("`{}` is a folder: write a target as file.py::Class.method", path.string());
    if (!is_file(path)) throw Error("there is no file or folder `{}`", path.string());
    if (!is_source_file(path.native()))
        throw Error("`{}` is not a Python file: its name must end in .py or .ipynb", path.string());
    return {fs::canonical(fs::absolute(path).parent_path()) / path.filename(), name};
}

fs::path find_project_root(const std::vector<Selector>& selectors, const fs::path& current) {
    const fs::path common = selectors.empty() ? current : common_folder(selectors);
    const fs::path home = environment_variable("HOME");
    for (fs::path folder = common; folder.has_filename() && (folder == common || folder != home);
         folder = folder.parent_path()) {
        if (is_project(folder)) return folder;
        if (fs::exists(folder / ".git")) break;
    }
    const bool current_is_too_wide = current != common && (current == home || !current.has_filename());
    fs::path root = is_inside(common, current) && !current_is_too_wide ? current : common;
    while (is_file(root / "__init__.py") && is_file(root.parent_path() / "__init__.py") && root.has_filename())
        root = root.parent_path();
    return root;
}

std::vector<std::string> find_source_files(const fs::path& root, const std::string& folder) {
    return search_folder(root, folder).sources;
}

std::string relative_to(const fs::path& root, const fs::path& path) {
    return path == root ? "" : path.lexically_relative(root).string();
}

}  // namespace mlassay
