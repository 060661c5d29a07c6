#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"

namespace mlassay {

/// A line of the project, known by its text and not its number, so that it is found again after edits.
struct PathStep {
    std::string file;
    std::string function;  // empty where unknown
    std::string line;      // a digest of its code
    std::string lead;      // a digest of the function's code before it, without texts; empty where unknown
};

/// The lines that led to a finding, the outermost call first and its own line last.
using CallPath = std::vector<PathStep>;

/// A file's lines: none if it is gone, and nothing if the source is not at hand.
using LinesOf = std::function<std::optional<std::vector<std::string>>(const std::string& file)>;

/// Empty where some of the source is not at hand.
CallPath path_to(const Finding& finding, const LinesOf& lines_of);
/// From the finding's own line alone.
CallPath path_of_line(const std::string& file, const std::string& source_line);

Json store_path(const CallPath& path);
/// Empty for anything but what `store_path` gave.
CallPath restore_path(const Json& stored);

/// What edits have made of a path.
struct PathNow {
    std::optional<Place> end;   // the last of its lines before the first that is gone
    bool is_rewritten = false;  // one of its lines is gone
    bool has_new_lead = false;  // the code before one of them has changed, as by a guard
};

PathNow find_again(const CallPath& path, const LinesOf& lines_of);

}  // namespace mlassay
