#pragma once

#include <string>
#include <vector>

namespace mlassay {

/// Git's ignore rules, for projects with or without a repository.
class IgnoreRules {
public:
    /// Adds the lines of the ignore file in `folder`, which is relative to the project. Later rules win.
    void add(const std::string& folder, const std::vector<std::string>& lines);

    /// Judges the path itself: the caller doesn't go into a folder that is ignored.
    [[nodiscard]] bool ignores(const std::string& path, bool is_folder) const;

private:
    struct Rule {
        std::string folder;
        std::vector<std::string> parts;
        bool negated = false;
        bool only_folders = false;
    };

    std::vector<Rule> rules_;
};

}  // namespace mlassay
