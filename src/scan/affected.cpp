#include "scan/affected.h"

#include "base/python_text.h"
#include "base/text.h"
#include "scan/project.h"
#include "source/file_names.h"
#include "source/source.h"

namespace mlassay {
namespace {

/// Whether the set has the name, or one that it lies within.
bool has_start_of(const std::set<std::string>& names, const std::string& name, char separator) {
    for (std::size_t end = name.find(separator); end != std::string::npos; end = name.find(separator, end + 1)) {
        if (names.contains(name.substr(0, end))) return true;
    }
    return names.contains(name);
}

/// Other files of these kinds may well be prompts.
bool is_documentation(const fs::path& file) {
    const std::string stem = file.stem();
    return is_one_of(file.extension().native(), {".md", ".rst"}) &&
           (file.has_parent_path() ? *file.begin() == "docs" || stem == "README" : stem == ascii_upper(stem));
}

/// The index has only the imports that lead to a file now. These also find one that is gone, or that the program
/// reaches through a search path of its own.
class Touches {
public:
    Touches(const Index& index, const std::set<std::string>& changed) : index_(index), changed_(changed) {
        for (const std::string& file : changed) {
            const fs::path path = file;
            if (is_documentation(path)) {
                documents_.insert(".md");
                documents_.insert(".rst");
                documents_.insert(path.stem());
                if (path.has_parent_path()) documents_.insert(*path.begin());
                continue;
            }
            has_data_ |= !is_source_file(path.native());
            if (!is_python_file(path.native()) && !is_folder(index.root() / path)) continue;
            file_names_.insert(path.filename());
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
        return is_changed(file.file) || is_in_changed_package(file.file) || may_read_one(file) ||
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

    /// Its name may be built in any way, or stand in another file, so any code that can open a file may open this one.
    [[nodiscard]] bool may_read_one(const Outline& file) const {
        const auto is_library = [&](const Import& one) {
            return !is_one_of(first_part(one.loads), {"mlassay", "annotest", "__future__"}) &&
                   index_.imported_by(file, one.loads).empty();
        };
        if (has_data_ && (file.unreadable || std::ranges::any_of(file.imports, is_library))) return true;
        if (file.unreadable) return false;
        // In the source itself, since an outline lacks defaults, decorators and long texts.
        const std::string source = Source::read(index_.root() / file.file).text();
        return std::ranges::any_of(python_tokens(source), [&](const PythonToken& token) {
            const std::string_view text = std::string_view(source).substr(token.start, token.end - token.start);
            if (token.kind == PythonToken::Kind::string) return spells_one(text);
            return has_data_ && token.kind == PythonToken::Kind::word &&
                   is_one_of(text, {"open", "__import__", "exec", "eval"});
        });
    }

    /// Whether a text has a piece of a changed document's path, or names a changed module for a library to load.
    [[nodiscard]] bool spells_one(std::string_view text) const {
        constexpr std::string_view kBounds = "\"'/\\:";
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find_first_of(kBounds, start), text.size());
            const std::string piece(text.substr(start, end - start));
            if (contains_any(piece, {"\n", "  "})) continue;  // prose
            const std::string ending = piece.substr(std::min(piece.rfind('.'), piece.size()));
            const bool is_built = piece == ending || contains_any(piece, {"{", "%", "*"});
            if (documents_.contains(piece) || file_names_.contains(piece) ||
                (documents_.contains(ending) && (is_built || documents_.contains(before_last_part(piece)))) ||
                (is_python_file(piece) && is_built && !modules_.empty()) ||
                (!ending.empty() && has_start_of(absolute_names_, piece, '.')))
                return true;
        }
        return false;
    }

    const Index& index_;
    const std::set<std::string>& changed_;
    std::set<std::string> modules_;         // as paths, without `.py`
    std::set<std::string> absolute_names_;  // from each folder above them that is no package
    std::set<std::string> file_names_;      // theirs, without the folder
    std::set<std::string> documents_;       // pieces of their paths
    bool has_data_ = false;                 // something changed that is neither Python nor documentation
};

}  // namespace

std::set<const Outline*> files_affected(const Index& index, const std::set<std::string>& changed) {
    return changed.empty() ? std::set<const Outline*>{} : index.with_importers(Touches(index, changed));
}

}  // namespace mlassay
