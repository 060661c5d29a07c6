#include "scan/index.h"

#include "base/text.h"
#include "scan/project.h"

namespace mlassay {
namespace {

constexpr int kLongestImportChain = 12;

std::string dotted_join(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + "." + second;
}

std::size_t leading_dots(std::string_view dotted) { return std::min(dotted.find_first_not_of('.'), dotted.size()); }

Module find_module(const fs::path& root, const Outline& outline) {
    const fs::path file = root / outline.file;
    fs::path top = file.parent_path();
    const auto climb = [&] {
        if (is_inside(top, root)) top = top.parent_path();
    };
    // A relative import needs a package even where there is no `__init__.py`.
    std::size_t levels = 0;
    for (const Import& one : outline.imports) levels = std::max(levels, leading_dots(one.loads));
    for (; levels > 0; --levels) climb();
    const auto in_package = [&] {
        for (fs::path folder = top; is_inside(folder, root) && folder != root; folder = folder.parent_path()) {
            if (is_file(folder / "__init__.py")) return true;
        }
        return top == root && is_file(root / "__init__.py") && !contains(root.filename().string(), ".");
    };
    while (top.has_filename() && in_package()) climb();

    std::string name = replace_all(replace_all(file.lexically_relative(top).replace_extension(), ".", "_"), "/", ".");
    if (name.ends_with(".__init__")) name = before_last_part(name);
    Module module{outline.file, name, {relative_to(root, top)}};
    for (const std::string folder : {"", "src"}) {
        if (is_folder(root / folder) && !has(module.search_path, folder)) module.search_path.push_back(folder);
    }
    return module;
}

Symbol local_symbol(const Outline& file, const std::string& dotted) {
    std::string rest;
    for (std::string name = dotted; !name.empty(); name = before_last_part(name)) {
        if (const Function* function = file.function(name)) return {&file, function, nullptr, nullptr, rest};
        if (const Class* type = file.class_named(name)) return {&file, nullptr, type, nullptr, rest};
        if (file.globals.contains(name)) return {&file, nullptr, nullptr, &file.globals.at(name), rest};
        rest = dotted_join(last_part(name), rest);
    }
    return {};
}

}  // namespace

Index::Index(fs::path root, const std::vector<std::string>& files, const Outliner& outline) : root_(std::move(root)) {
    for (std::vector<std::string> pending(files.rbegin(), files.rend()); !pending.empty();) {
        const std::string file = pending.back();
        pending.pop_back();
        if (outlines_.contains(file)) continue;
        const Outline& read = outlines_[file] = read_outline(file, outline(root_ / file));
        const Module& module = modules_[file] = find_module(root_, read);
        std::vector<std::string> names{module.name};
        for (const Import& one : read.imports) names.push_back(one.loads);
        for (const std::string& name : names) {
            const Located& located = imports_[{file, name}] = locate(file, name);
            pending.insert(pending.end(), located.files.begin(), located.files.end());
        }
    }
}

const Outline* Index::outline(const std::string& file) const {
    const auto found = outlines_.find(file);
    return found == outlines_.end() ? nullptr : &found->second;
}

Module Index::module_of(const std::string& file) const { return modules_.at(file); }

Index::Located Index::locate(const std::string& file, const std::string& dotted) const {
    if (const auto known = imports_.find({file, dotted}); known != imports_.end()) return known->second;
    const std::size_t dots = leading_dots(dotted);
    std::vector<fs::path> starts;
    if (dots == 0) {
        for (const std::string& folder : modules_.at(file).search_path)
            starts.push_back((root_ / folder).lexically_normal());
    }
    starts.push_back(root_ / file);
    for (std::size_t level = 0; level < std::max<std::size_t>(dots, 1); ++level)
        starts.back() = starts.back().parent_path();

    for (fs::path at : starts) {
        Located located;
        const auto note = [&](const fs::path& path, const std::string& rest) {
            if (!is_inside(path, root_) || !is_file(path)) return;
            located.files.push_back(relative_to(root_, path));
            located.rest = rest;
        };
        std::string rest = dotted.substr(dots);
        if (dots > 0) note(at / "__init__.py", rest);
        while (!rest.empty()) {
            at /= first_part(rest);
            rest = after_first_part(rest);
            note(is_file(at / "__init__.py") ? at / "__init__.py" : fs::path(at.string() + ".py"), rest);
            if (!is_folder(at)) break;
        }
        if (!located.files.empty()) return located;
    }
    return {};
}

std::vector<const Outline*> Index::imported_by(const Outline& file, const std::string& dotted) const {
    std::vector<const Outline*> found;
    for (const std::string& name : locate(file.file, dotted).files) {
        if (const Outline* imported = outline(name)) found.push_back(imported);
    }
    return found;
}

Symbol Index::resolve(const Outline& file, const std::string& dotted, int depth) const {
    if (dotted.empty() || dotted.starts_with('.') || depth > kLongestImportChain) return {};
    if (Symbol local = local_symbol(file, dotted); local.outline != nullptr) return local;
    const auto named = std::ranges::find(file.imports, first_part(dotted), &Import::name);
    if (named != file.imports.end())
        return follow_import(file, dotted_join(named->target, after_first_part(dotted)), depth);
    for (const Import& one : file.imports) {
        if (one.name != "*") continue;
        const Located located = locate(file.file, one.loads);
        const Outline* source = located.rest == "*" ? outline(located.files.back()) : nullptr;
        // Counts as several steps, since star imports in a cycle would branch at every one.
        Symbol starred = source != nullptr ? resolve(*source, dotted, depth + (kLongestImportChain / 3)) : Symbol{};
        if (starred.outline != nullptr || !starred.rest.empty()) return starred;
    }
    return {};
}

Symbol Index::follow_import(const Outline& file, const std::string& dotted, int depth) const {
    const bool is_library = std::ranges::none_of(file.imports, [&](const Import& one) {
        return first_part(one.loads) == first_part(dotted) && !imports_.at({file.file, one.loads}).files.empty();
    });
    const Located located = is_library ? Located{} : locate(file.file, dotted);
    if (located.files.empty()) return {.rest = dotted};
    const Outline* source = outline(located.files.back());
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

bool Index::imports(std::string_view module) const {
    return std::ranges::any_of(imports_, [&](const auto& entry) { return is_within(entry.first.second, module); });
}

}  // namespace mlassay
