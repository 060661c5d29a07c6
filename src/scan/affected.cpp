#include "scan/affected.h"

#include "base/text.h"
#include "scan/project.h"

namespace mlassay {
namespace {

/// Whether the set has the name, or one that it lies within.
bool has_start_of(const std::set<std::string>& names, const std::string& name, char separator) {
    for (std::size_t end = name.find(separator); end != std::string::npos; end = name.find(separator, end + 1)) {
        if (names.contains(name.substr(0, end))) return true;
    }
    return names.contains(name);
}

/// The index has only the imports that lead to a file now. These also find one that is gone, or that the program
/// reaches through a search path of its own.
class Touches {
public:
    Touches(const Index& index, const std::set<std::string>& changed) : index_(index), changed_(changed) {
        for (const std::string& file : changed) {
            const fs::path path = file;
            if (path.extension() != ".py" && !is_folder(index.root() / path)) {
                data_.insert(path.filename());
                continue;
            }
            const fs::path module =
                path.filename() == "__init__.py" ? path.parent_path() : path.parent_path() / path.stem();
            modules_.insert(module);
            std::string dotted;
            for (fs::path at = module; !at.empty(); at = at.parent_path()) {
                dotted.insert(0, at.filename().string() + (dotted.empty() ? "" : "."));
                if (!is_file(index.root() / at.parent_path() / "__init__.py")) absolute_names_.insert(dotted);
            }
            absolute_names_.insert(index.root().filename().string() + (dotted.empty() ? "" : ".") + dotted);
        }
    }

    bool operator()(const Outline& file) const {
        const auto imports_one = [&](const Import& one) { return may_load(file, one.loads); };
        const auto function_names_one = [&](const Function& function) { return names_one(file, function.mentions); };
        return is_changed(file.file) || is_in_changed_package(file.file) || spells_data(file) ||
               std::ranges::any_of(file.imports, imports_one) ||
               std::ranges::any_of(file.functions, function_names_one);
    }

private:
    [[nodiscard]] bool is_changed(const std::string& file) const {
        std::error_code error;
        const fs::path path = index_.root() / file;
        return has_start_of(changed_, file, '/') ||
               changed_.contains(relative_to(index_.root(), fs::weakly_canonical(path, error)));
    }

    [[nodiscard]] bool is_in_changed_package(const fs::path& file) const {
        for (fs::path folder = file; !folder.empty();) {
            folder = folder.parent_path();
            if (changed_.contains(folder / "__init__.py")) return true;
        }
        return false;
    }

    [[nodiscard]] bool may_load(const Outline& file, const std::string& dotted) const {
        const std::size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size());
        if (dots == 0 && index_.imported_by(file, dotted).empty() && has_start_of(absolute_names_, dotted, '.'))
            return true;
        std::vector<std::string> starts =
            dots == 0 ? index_.module_of(file.file).search_path : std::vector<std::string>{};
        fs::path folder = file.file;
        for (std::size_t level = 0; level < std::max<std::size_t>(dots, 1); ++level) folder = folder.parent_path();
        starts.push_back(folder);
        return std::ranges::any_of(starts, [&](const std::string& start) {
            const fs::path path = fs::path(start) / replace_all(dotted.substr(dots), ".", "/");
            return has_start_of(
                modules_,
                start == ".." ? relative_to(index_.root().filename(), path.lexically_relative("..")) : path.string(),
                '/');
        });
    }

    [[nodiscard]] bool names_one(const Outline& file, const Mentions& mentions) const {
        const auto imports_anything = [&](const std::string& name) {
            const std::string last = last_part(name);
            return is_one_of(last,
                             {"import_module", "__import__", "spec_from_file_location", "run_path", "run_module"}) &&
                   index_.resolve(file, name).outline == nullptr;
        };
        return !modules_.empty() && std::ranges::any_of(mentions.references, imports_anything);
    }

    /// In the source itself, since an outline lacks defaults, decorators and long texts.
    [[nodiscard]] bool spells_data(const Outline& file) const {
        if (data_.empty() || file.unreadable) return false;
        const std::string source = read_file(index_.root() / file.file).value_or("");
        constexpr std::string_view kQuotes = "\"'";
        for (std::size_t end = source.find_first_of(kQuotes, 1); end != std::string::npos;
             end = source.find_first_of(kQuotes, end + 1)) {
            const std::size_t start = source.find_last_of("\"'/\\\n", end - 1) + 1;
            if (data_.contains(source.substr(start, end - start))) return true;
        }
        return false;
    }

    const Index& index_;
    const std::set<std::string>& changed_;
    std::set<std::string> modules_;         // as paths, without `.py`
    std::set<std::string> absolute_names_;  // from each folder above them that is no package
    std::set<std::string> data_;            // the other files' own names
};

}  // namespace

std::set<const Outline*> files_affected(const Index& index, const std::set<std::string>& changed) {
    return changed.empty() ? std::set<const Outline*>{} : index.with_importers(Touches(index, changed));
}

}  // namespace mlassay
