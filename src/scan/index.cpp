#include "scan/index.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr int kLongestImportChain = 12;

std::string dotted_join(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + "." + second;
}

std::size_t leading_dots(std::string_view dotted) { return std::min(dotted.find_first_not_of('.'), dotted.size()); }

std::string_view head_of(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }

std::string_view name_of_import(const Import* one) { return one->name; }

/// The longest start of the name that the file defines.
Symbol local_symbol(const Outline& file, std::string_view dotted) {
    Symbol found;
    for (std::size_t end = 0; end < dotted.size();) {
        end = std::min(dotted.find('.', end + 1), dotted.size());
        const std::string_view name = dotted.substr(0, end);
        Symbol longer{&file, file.function(name)};
        if (longer.function == nullptr) longer.type = file.class_named(name);
        if (longer.function == nullptr && longer.type == nullptr) {
            const auto global = file.globals.find(name);
            if (global == file.globals.end()) break;
            longer.global = &global->second;
        }
        longer.rest = dotted.substr(std::min(end + 1, dotted.size()));
        found = std::move(longer);
    }
    return found;
}

/// It is in no package, and its name can't be that of a module beside it.
Module module_of_notebook(ProjectFiles& project, const fs::path& file) {
    Module module{file, file.filename(), {file.parent_path()}};
    std::ranges::replace_if(
        module.name, [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) == 0; }, '_');
    if (file.has_parent_path()) module.search_path.emplace_back();
    if (project.folder("").folders.contains("src") && module.search_path[0] != "src")
        module.search_path.emplace_back("src");
    return module;
}

}  // namespace

Module find_module(ProjectFiles& project, const Outline& outline) {
    const fs::path& root = project.root();
    std::vector<std::string> parts = split(outline.file, '/');
    parts.back() = fs::path(parts.back()).stem();
    if (is_notebook(outline.file)) return module_of_notebook(project, outline.file);
    // The module's name starts at this part. At -1 it starts with the project's own.
    int top = static_cast<int>(parts.size()) - 1;
    const auto folder_above = [&](int part) {
        return fmt::format("{}", fmt::join(parts.begin(), parts.begin() + part, "/"));
    };
    const auto is_package = [&](int part) { return project.folder(folder_above(part)).modules.contains("__init__"); };
    // A relative import needs a package even where there is no `__init__.py`.
    std::size_t levels = 0;
    for (const Import& one : outline.imports) levels = std::max(levels, leading_dots(one.loads));
    top = std::max(top - static_cast<int>(levels), -1);
    for (int part = top; part > 0; --part) {
        if (is_package(part)) top = part - 1;
    }
    if (top == 0 && is_package(0) && !contains(root.filename().string(), ".")) top = -1;
    if (!root.has_filename()) top = std::max(top, 0);

    std::string name = top < 0 ? replace_all(root.filename(), ".", "_") : "";
    for (auto part = parts.begin() + std::max(top, 0); part != parts.end(); ++part)
        name = dotted_join(name, replace_all(*part, ".", "_"));
    if (name.ends_with(".__init__")) name = before_last_part(name);
    Module module{outline.file, name, {top < 0 ? ".." : folder_above(top)}};
    if (top != 0) module.search_path.emplace_back();
    if (project.folder("").folders.contains("src") && module.search_path[0] != "src")
        module.search_path.emplace_back("src");
    return module;
}

Index::Index(ProjectFiles& project, std::vector<std::string> files, const Outliner& outline) : project_(project) {
    std::vector<std::pair<std::string, std::vector<const std::string*>>> imported;
    while (!files.empty()) {
        std::ranges::sort(files);
        files.erase(std::unique(files.begin(), files.end()), files.end());
        const std::size_t known = imported.size();
        for (Outline& read : outline(files)) {
            std::string file = read.file;
            imported.emplace_back(std::move(file), add(std::move(read)));
        }
        files.clear();
        for (const auto& [importer, names] : std::span(imported).subspan(known)) {
            const Entry& entry = entries_.at(importer);
            for (const auto& needed : {names, locate(entry, entry.module.name).files}) {
                for (const std::string* name : needed) {
                    if (!entries_.contains(*name)) files.push_back(*name);
                }
            }
        }
    }
    for (const auto& [importer, names] : imported) {
        for (const std::string* name : names) entries_.at(importer).imported.push_back(this->outline(*name));
    }
}

Index::Entry Index::entry_for(const Outline& outline) const {
    Entry entry{&outline, find_module(project_, outline), &project_.folder(fs::path(outline.file).parent_path())};
    for (const std::string& folder : entry.module.search_path) entry.search_path.push_back(&project_.folder(folder));
    return entry;
}

/// Gives the files that it imports.
std::vector<const std::string*> Index::add(Outline outline) {
    const std::string file = outline.file;
    const Outline& kept = outlines_[file] = std::move(outline);
    Entry& entry = entries_[kept.file] = entry_for(kept);
    packages_.insert(head_of(entry.module.name));
    std::vector<const std::string*> imported;
    for (const Import& one : kept.imports) {
        entry.imports.push_back(&one);
        packages_.insert(head_of(one.loads));
        const std::vector<const std::string*> files = locate(entry, one.loads).files;
        imported.insert(imported.end(), files.begin(), files.end());
        if (!files.empty() && !has(entry.own_names, head_of(one.loads))) entry.own_names.push_back(head_of(one.loads));
    }
    std::ranges::stable_sort(entry.imports, {}, name_of_import);
    std::ranges::sort(imported);
    imported.erase(std::unique(imported.begin(), imported.end()), imported.end());
    return imported;
}

const Outline* Index::outline(const std::string& file) const {
    const auto found = entries_.find(file);
    return found == entries_.end() ? nullptr : found->second.outline;
}

Index::Located Index::locate(const Entry& file, std::string_view dotted) const {
    const std::size_t dots = leading_dots(dotted);
    const auto locate_from = [&](const ProjectFiles::Folder* at) {
        Located located;
        std::string_view rest = dotted.substr(dots);
        const auto note = [&](const ProjectFiles::Folder* folder, std::string_view name) {
            if (folder == nullptr) return false;
            const auto found = folder->modules.find(name);
            if (found == folder->modules.end()) return false;
            located.files.push_back(&found->second);
            located.rest = rest;
            return true;
        };
        if (dots > 0) note(at, "__init__");
        while (!rest.empty() && at != nullptr) {
            const std::string_view name = head_of(rest);
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
            const ProjectFiles::Folder* inner = project_.within(*at, name);
            if (!note(inner, "__init__")) note(at, name);
            at = inner;
        }
        return located;
    };
    for (std::size_t i = 0; i < file.search_path.size() && dots == 0; ++i) {
        if (Located located = locate_from(file.search_path[i]); !located.files.empty()) return located;
    }
    const ProjectFiles::Folder* start = file.folder;
    for (std::size_t level = 1; level < dots; ++level) start = project_.above(*start);
    return locate_from(start);
}

std::vector<const Outline*> Index::imported_by(const Outline& file, const std::string& dotted) const {
    std::vector<const Outline*> found;
    for (const std::string* name : locate(entries_.at(file.file), dotted).files) {
        if (const Outline* imported = outline(*name)) found.push_back(imported);
    }
    return found;
}

std::set<const Outline*> Index::imported_by_former(const Outline& former) const {
    const Entry entry = entry_for(former);
    std::set<const Outline*> found;
    const auto add_source = [&](std::string_view dotted) {
        const Located located = locate(entry, dotted);
        const Outline* source = located.files.empty() ? nullptr : outline(*located.files.back());
        // It may only pass the name on.
        if (source != nullptr) found.insert({source, resolve(*source, located.rest, 0).outline});
    };
    for (const Import& one : former.imports) {
        add_source(one.loads);
        for (const Application& application : former.applications) {
            if (is_within(application.name, one.name))
                add_source(one.target.text() + application.name.substr(one.name.text().size()));
        }
    }
    found.erase(nullptr);
    return found;
}

std::set<const Outline*> Index::with_importers(const std::function<bool(const Outline&)>& is_chosen) const {
    std::unordered_map<const Outline*, std::vector<const Outline*>> importers;
    std::vector<const Outline*> pending;
    for (const auto& [file, entry] : entries_) {
        for (const Outline* imported : entry.imported) importers[imported].push_back(entry.outline);
        if (is_chosen(*entry.outline)) pending.push_back(entry.outline);
    }
    std::set<const Outline*> found;
    while (!pending.empty()) {
        const Outline* next = pending.back();
        pending.pop_back();
        if (found.insert(next).second) pending.insert(pending.end(), importers[next].begin(), importers[next].end());
    }
    return found;
}

Symbol Index::resolve(const Outline& file, std::string_view dotted, int depth) const {
    if (dotted.empty() || dotted.starts_with('.') || depth > kLongestImportChain) return {};
    if (Symbol local = local_symbol(file, dotted); local.outline != nullptr) return local;
    const Entry& entry = entries_.at(file.file);
    const std::string_view head = head_of(dotted);
    const auto named = std::ranges::lower_bound(entry.imports, head, {}, name_of_import);
    if (named != entry.imports.end() && name_of_import(*named) == head)
        return follow_import(entry, std::string((*named)->target.text()).append(dotted.substr(head.size())), depth);
    for (const Import* one : entry.imports) {
        if (one->name != "*") break;  // these sort first
        const Located located = locate(entry, one->loads);
        const Outline* source = located.rest == "*" ? outline(*located.files.back()) : nullptr;
        // Counts as several steps, since star imports in a cycle would branch at every one.
        Symbol starred = source != nullptr ? resolve(*source, dotted, depth + (kLongestImportChain / 3)) : Symbol{};
        if (starred.outline != nullptr || !starred.rest.empty()) return starred;
    }
    return {};
}

Symbol Index::follow_import(const Entry& file, std::string dotted, int depth) const {
    const Located located = has(file.own_names, head_of(dotted)) ? locate(file, dotted) : Located{};
    if (located.files.empty()) return {.rest = std::move(dotted)};
    const Outline* source = outline(*located.files.back());
    return source != nullptr ? resolve(*source, located.rest, depth + 1) : Symbol{};
}

std::vector<Symbol> Index::lineage(const Symbol& type) const {
    std::vector<Symbol> classes{type};
    for (std::size_t next = 0; next < classes.size(); ++next) {
        const Symbol derived = classes[next];
        for (const std::string& name : derived.type->bases) {
            const Symbol base = resolve(*derived.outline, name);
            if (base.type != nullptr && std::ranges::find(classes, base.type, &Symbol::type) == classes.end())
                classes.push_back(base);
        }
    }
    return classes;
}

Symbol Index::method(const Symbol& type, const std::string& name) const {
    for (const Symbol& owner : lineage(type)) {
        if (const Function* found = owner.outline->function(owner.type->name + "." + name))
            return {owner.outline, found};
    }
    return {};
}

}  // namespace mlassay
