#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "scan/outline.h"

namespace mlassay {

/// What a name in the code stands for. At most one of `function`, `type` and `global` is set.
struct Symbol {
    const Outline* outline = nullptr;  // null for anything outside the project
    const Function* function = nullptr;
    const Class* type = nullptr;
    const Mentions* global = nullptr;
    std::string rest;  // the attributes that follow; for a library's name, all of it, spelled from its package
};

/// The outlines of some of a project's files and of all that they import from it. It doesn't change once built.
class Index {
public:
    using Outliner = std::function<Json(const fs::path& file)>;

    Index(fs::path root, const std::vector<std::string>& files, const Outliner& outline);

    [[nodiscard]] const fs::path& root() const { return root_; }
    [[nodiscard]] const std::map<std::string, Outline>& outlines() const { return outlines_; }
    [[nodiscard]] const Outline* outline(const std::string& file) const;

    [[nodiscard]] Module module_of(const std::string& file) const;

    /// The project's files that importing `dotted` from `file` runs, the outermost package first.
    [[nodiscard]] std::vector<const Outline*> imported_by(const Outline& file, const std::string& dotted) const;

    [[nodiscard]] Symbol resolve(const Outline& file, const std::string& dotted) const {
        return resolve(file, dotted, 0);
    }

    /// The class, then its bases in the project.
    [[nodiscard]] std::vector<Symbol> lineage(const Symbol& type) const;
    /// The method that the class defines or inherits within the project.
    [[nodiscard]] Symbol method(const Symbol& type, const std::string& name) const;

    /// Whether any file imports the module or something within it.
    [[nodiscard]] bool imports(std::string_view module) const;

private:
    struct Located {
        std::vector<std::string> files;  // each package on the way, and the module
        std::string rest;
    };

    [[nodiscard]] Located locate(const std::string& file, const std::string& dotted) const;
    [[nodiscard]] Symbol resolve(const Outline& file, const std::string& dotted, int depth) const;
    [[nodiscard]] Symbol follow_import(const Outline& file, const std::string& dotted, int depth) const;

    fs::path root_;
    std::map<std::string, Outline> outlines_;
    std::map<std::string, Module> modules_;
    std::map<std::pair<std::string, std::string>, Located> imports_;  // by file, and what it imports
};

}  // namespace mlassay
