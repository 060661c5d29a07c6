#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/target.h"
#include "scan/project_files.h"

namespace mlassay {

/// Which of a project's source files, pages and configuration files hold a word, whatever was selected.
class WordIndex {
public:
    explicit WordIndex(ProjectFiles& project);

    [[nodiscard]] std::vector<std::string> files_with(const std::string& word) const;
    /// An option such as `--n-layer` counts as `n_layer` too, and a name in a class's bases as `(Name`.
    [[nodiscard]] bool has_word(const std::string& file, const std::string& word) const;
    /// Among the lines of the files that hold the word, and whose path starts with `within`.
    [[nodiscard]] std::optional<Place> first_line(const std::string& word,
                                                  const std::function<bool(std::string_view)>& fits,
                                                  std::string_view within = {}) const;
    /// Whether the file has a class of that name.
    [[nodiscard]] bool defines(const std::string& file, const std::string& name) const;
    /// Configuration files, and source that declares command-line options.
    [[nodiscard]] const std::vector<std::string>& settings_files() const { return settings_files_; }
    /// How to import it. A page gets the search path of a script at the project's top.
    [[nodiscard]] Module module_of(const std::string& file) const;

private:
    ProjectFiles& project_;
    std::map<std::string, std::vector<std::uint32_t>> words_;  // sorted digests
    std::vector<std::string> settings_files_;
};

}  // namespace mlassay
