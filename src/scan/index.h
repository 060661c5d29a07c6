#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/files.h"
#include "scan/outline.h"
#include "scan/project_files.h"

namespace mlassay {

/// What a name in the code stands for. At most one of `function`, `type` and `global` is set.
struct Symbol {
    const Outline* outline = nullptr;  // null for anything outside the project
    const Function* function = nullptr;
    const Class* type = nullptr;
    const Mentions* global = nullptr;
    std::string rest;  // the attributes that follow; for a library's name, all of it, spelled from its package
};

/// How to import the file.
Module find_module(ProjectFiles& project, const Outline& outline);

/// The outlines of some of a project's files and of all that they import from it. It doesn't change once built.
class Index {
public:
    /// Gives the files' outlines, in their order.
    using Outliner = std::function<std::vector<Outline>(const std::vector<std::string>& files)>;

    Index(ProjectFiles& project, std::vector<std::string> files, const Outliner& outline);

    [[nodiscard]] const fs::path& root() const { return project_.root(); }
    [[nodiscard]] const std::map<std::string, Outline>& outlines() const { return outlines_; }
    [[nodiscard]] const Outline* outline(const std::string& file) const;

    [[nodiscard]] const Module& module_of(const std::string& file) const { return entries_.at(file).module; }

    /// The project's files that importing `dotted` from `file` runs, the outermost package first.
    [[nodiscard]] std::vector<const Outline*> imported_by(const Outline& file, const std::string& dotted) const;
    /// All that any of its imports names.
    [[nodiscard]] const std::vector<const Outline*>& imports_of(const Outline& file) const {
        return entries_.at(file.file).imported;
    }
    /// What the imports of a file's earlier version name now.
    [[nodiscard]] std::set<const Outline*> imported_by_former(const Outline& former) const;
    /// The chosen files, and all that import one of them, at whatever remove.
    [[nodiscard]] std::set<const Outline*> with_importers(const std::function<bool(const Outline&)>& is_chosen) const;

    [[nodiscard]] Symbol resolve(const Outline& file, const std::string& dotted) const {
        return resolve(file, dotted, 0);
    }

    /// The class, then its bases in the project.
    [[nodiscard]] std::vector<Symbol> lineage(const Symbol& type) const;
    /// The method that the class defines or inherits within the project.
    [[nodiscard]] Symbol method(const Symbol& type, const std::string& name) const;

    /// Whether any file imports the top-level package, or something within it.
    [[nodiscard]] bool imports(std::string_view package) const { return packages_.contains(package); }

private:
    struct Entry {
        const Outline* outline = nullptr;
        Module module;
        const ProjectFiles::Folder* folder = nullptr;
        std::vector<const ProjectFiles::Folder*> search_path;
        std::vector<const Import*> imports;       // sorted by name
        std::vector<std::string_view> own_names;  // the first parts of those that load a file of the project
        std::vector<const Outline*> imported;
    };
    struct Located {
        std::vector<const std::string*> files;  // each package on the way, and the module
        std::string_view rest;
    };

    [[nodiscard]] Entry entry_for(const Outline& outline) const;
    std::vector<const std::string*> add(Outline outline);
    [[nodiscard]] Located locate(const Entry& file, std::string_view dotted) const;
    [[nodiscard]] Symbol resolve(const Outline& file, std::string_view dotted, int depth) const;
    [[nodiscard]] Symbol follow_import(const Entry& file, std::string dotted, int depth) const;

    ProjectFiles& project_;
    std::map<std::string, Outline> outlines_;
    std::unordered_map<std::string_view, Entry> entries_;
    std::set<std::string_view> packages_;
};

}  // namespace mlassay
