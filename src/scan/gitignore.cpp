#include "scan/gitignore.h"

#include <fnmatch.h>

#include <span>

#include "base/text.h"

namespace mlassay {
namespace {

bool matches(std::span<const std::string> pattern, std::span<const std::string> path) {
    if (pattern.empty() || path.empty()) return pattern.empty() && path.empty();
    if (pattern[0].size() > 1 && pattern[0].find_first_not_of('*') == std::string::npos) {
        return pattern.size() == 1 || matches(pattern.subspan(1), path) || matches(pattern, path.subspan(1));
    }
    return fnmatch(pattern[0].c_str(), path[0].c_str(), 0) == 0 && matches(pattern.subspan(1), path.subspan(1));
}

}  // namespace

void IgnoreRules::add(const std::string& folder, const std::vector<std::string>& lines) {
    for (std::string_view line : lines) {
        while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
        if (line.empty() || line.starts_with('#')) continue;
        Rule rule{folder.empty() ? "" : folder + "/", {}, line.starts_with('!'), line.ends_with('/')};
        if (rule.negated) line.remove_prefix(1);
        if (rule.only_folders) line.remove_suffix(1);
        const bool is_anchored = contains(line, "/");
        if (line.starts_with('/')) line.remove_prefix(1);
        rule.parts = split(line, '/');
        if (!is_anchored) rule.parts.insert(rule.parts.begin(), "**");
        rules_.push_back(std::move(rule));
    }
}

bool IgnoreRules::ignores(const std::string& path, bool is_folder) const {
    const auto last = std::find_if(rules_.rbegin(), rules_.rend(), [&](const Rule& rule) {
        return (is_folder || !rule.only_folders) && path.starts_with(rule.folder) &&
               matches(rule.parts, split(std::string_view(path).substr(rule.folder.size()), '/'));
    });
    return last != rules_.rend() && !last->negated;
}

}  // namespace mlassay
