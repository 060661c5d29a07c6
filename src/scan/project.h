#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// What the user asked to have tested: a folder, a file, or a name in a file.
struct Selector {
    fs::path path;  // absolute
    std::string name;
    bool may_be_gone = false;  // then a name that isn't there is no error
};

/// Reads `folder`, `file.py` or `file.py::Class.method`. Throws `Error`.
Selector parse_selector(const std::string& text);

/// The nearest folder around the selected paths with a `pyproject.toml`, `setup.py` or `setup.cfg`.
/// Without one, the current folder if it holds them, or else theirs, widened to the top of a package.
fs::path find_project_root(const std::vector<Selector>& selectors, const fs::path& current);

/// The Python files in `folder`, which is relative to the project like the results, in order.
/// `search_folder` says which are left out.
std::vector<std::string> find_source_files(const fs::path& root, const std::string& folder);

/// The path within the project: empty for the root itself.
std::string relative_to(const fs::path& root, const fs::path& path);

}  // namespace mlassay
