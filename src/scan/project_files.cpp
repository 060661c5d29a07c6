#include "scan/project_files.h"

#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

std::string joined(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + "/" + name;
}

/// Sorted. A folder's name ends in a slash.
std::vector<std::string> importable_entries(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string& path = entry->path().native();
        const std::string name = path.substr(path.rfind('/') + 1);
        std::error_code unknown;
        if (is_python_file(name) && entry->is_regular_file(unknown)) names.push_back(name);
        if (!contains(name, ".") && name != "__pycache__" && entry->is_directory(unknown)) names.push_back(name + "/");
    }
    std::ranges::sort(names);
    return names;
}

std::uint64_t digest_of(const std::vector<std::string>& names) {
    std::string all;
    for (const std::string& name : names) all.append(name).push_back('\0');
    return digest(all);
}

std::uint64_t digest_of(const LoadedPython& source) {
    return digest(source.bytes) + (2 * digest(source.error)) + (source.is_too_large ? 1 : 0);
}

}  // namespace

ProjectFiles::ProjectFiles(fs::path root, std::uintmax_t largest_source)
    : root_(std::move(root)), largest_source_(largest_source) {
    for (const fs::path& part : root_.relative_path()) {
        top_->is_listed = true;
        top_ = (top_->folders[part] = std::make_unique<Folder>("", top_)).get();
    }
}

const ProjectFiles::Folder& ProjectFiles::folder(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    Folder* at = top_;
    for (const std::string& part : split(path, '/')) {
        if (part == "..") {
            if (at->parent != nullptr) at = at->parent;
        } else if (const auto found = listed(*at).folders.find(part); found != at->folders.end()) {
            at = found->second.get();
        } else if (!part.empty()) {
            std::unique_ptr<Folder>& other = unnamed_[joined(at->path, part)];
            if (!other) other = std::make_unique<Folder>(joined(at->path, part), at);
            at = other.get();
        }
    }
    return listed(*at);
}

const ProjectFiles::Folder* ProjectFiles::within(const Folder& parent, std::string_view name) {
    const auto found = parent.folders.find(name);
    if (found == parent.folders.end()) return nullptr;
    const std::scoped_lock lock(mutex_);
    return &listed(*found->second);
}

const ProjectFiles::Folder* ProjectFiles::above(const Folder& child) {
    const std::scoped_lock lock(mutex_);
    return child.parent == nullptr ? &child : &listed(*child.parent);
}

ProjectFiles::Folder& ProjectFiles::listed(Folder& folder) {
    if (std::exchange(folder.is_listed, true)) return folder;
    const std::vector<std::string> names = importable_entries(root_ / folder.path);
    survey_[folder.path + "/"] = digest_of(names);
    for (const std::string& name : names) {
        if (name.ends_with('/')) {
            const std::string leaf = name.substr(0, name.size() - 1);
            folder.folders[leaf] = std::make_unique<Folder>(joined(folder.path, leaf), &folder);
        } else {
            folder.modules[before_last_part(name)] = joined(folder.path, name);
        }
    }
    return folder;
}

LoadedPython ProjectFiles::load(const std::string& file) const {
    return load_python(root_.native() + "/" + file, largest_source_);
}

LoadedPython ProjectFiles::read(const std::string& file) {
    LoadedPython source = load(file);
    const std::uint64_t seen = digest_of(source);
    const std::scoped_lock lock(mutex_);
    is_trusted_ &= survey_.emplace(file, seen).first->second == seen;
    return source;
}

void ProjectFiles::distrust() {
    const std::scoped_lock lock(mutex_);
    is_trusted_ = false;
}

std::optional<Survey> ProjectFiles::survey() const {
    const std::scoped_lock lock(mutex_);
    return is_trusted_ ? std::optional(survey_) : std::nullopt;
}

bool ProjectFiles::matches(const Survey& survey) const {
    return std::ranges::all_of(survey, [&](const auto& entry) {
        const auto& [path, seen] = entry;
        return seen == (path.ends_with('/') ? digest_of(importable_entries(root_.native() + "/" + path))
                                            : digest_of(load(path)));
    });
}

}  // namespace mlassay
