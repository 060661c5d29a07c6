#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "source/source.h"

namespace mlassay {

/// Tells texts apart within one build of mlassay.
inline std::uint64_t digest(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

/// All that was seen of a project: the digest of each file that was read, and of each folder's list under `folder/`.
using Survey = std::map<std::string, std::uint64_t>;

/// The one way in which a scan looks at the project, so that it is known what its result rests on.
/// Each folder is listed once. Paths are relative to the project. Threads may share it.
class ProjectFiles {
public:
    /// The folders above the project hold nothing but the way to it.
    struct Folder {
        std::string path;
        Folder* parent = nullptr;
        bool is_listed = false;
        std::map<std::string, std::string, std::less<>> modules;              // paths, by their names without `.py`
        std::map<std::string, std::unique_ptr<Folder>, std::less<>> folders;  // those that an import can name
    };

    ProjectFiles(fs::path root, std::uintmax_t largest_source);

    [[nodiscard]] const fs::path& root() const { return root_; }

    const Folder& folder(const std::string& path);
    /// Null where there is none.
    const Folder* within(const Folder& parent, std::string_view name);
    const Folder* above(const Folder& child);

    LoadedPython read(const std::string& file);

    /// For a result that another try might not give, such as a parser that ran out of time.
    void distrust();
    /// Nothing if it is not to be trusted, or a file changed between two readings.
    [[nodiscard]] std::optional<Survey> survey() const;
    /// Whether the project still is what an earlier survey saw.
    [[nodiscard]] bool matches(const Survey& survey) const;

private:
    Folder& listed(Folder& folder);
    [[nodiscard]] LoadedPython load(const std::string& file) const;

    fs::path root_;
    std::uintmax_t largest_source_;
    mutable std::mutex mutex_;
    Folder outermost_;
    std::map<std::string, std::unique_ptr<Folder>> unnamed_;  // by path: those that no import can name
    Folder* top_ = &outermost_;
    Survey survey_;
    bool is_trusted_ = true;
};

}  // namespace mlassay
