#include "lsp/job.h"

#include <cstdlib>

#include "base/text.h"
#include "scan/project.h"
#include "source/file_names.h"

namespace mlassay::lsp {

Job::Job(std::vector<std::string> command, Scope scope, const std::vector<std::string>& selectors,
         const Projects& projects, Documents& documents)
    : scope_(std::move(scope)), documents_(documents) {
    for (const std::string& file : find_source_files(scope_.root, ""))
        versions_[scope_.root / file] = documents.saved(scope_.root / file);
    const std::vector<std::string> options = projects.options_for(scope_);
    command.insert(command.end(), selectors.begin(), selectors.end());
    command.insert(command.end(), options.begin(), options.end());
    run_.emplace(std::move(command), scope_.root);
}

std::optional<Job::Step> Job::read() {
    const auto number_at = [](const std::string& line, std::size_t at) -> std::size_t {
        constexpr int kDecimal = 10;
        return at < line.size() ? std::strtoul(&line[at], nullptr, kDecimal) : 0;
    };
    std::optional<Step> latest;
    // Such as `[2/5] model.py::loss: 100 cases, 1 finding`.
    for (const std::string& line : run_->read()) {
        const std::size_t name = line.find("] ");
        const std::size_t outcome = line.rfind(": ");
        if (!line.starts_with('[') || outcome == std::string::npos || name > outcome) continue;
        latest = {number_at(line, 1), std::max<std::size_t>(number_at(line, line.find('/') + 1), 1), line};
        if (const std::size_t count = line.find(", ", outcome); count != std::string::npos)
            findings_[line.substr(name + 2, outcome - name - 2)] = number_at(line, count + 2);
    }
    return latest;
}

std::size_t Job::findings_of(const std::string& target) const {
    const auto found = findings_.find(printable(target));
    return found == findings_.end() ? 0 : found->second;
}

std::optional<Anchor> Job::anchor(const Json& place) const {
    const fs::path file = (scope_.root / text_member(place, "file")).lexically_normal();
    if (is_notebook(file.native())) return std::nullopt;
    const TextPtr now = documents_.saved(file);
    const auto known = versions_.find(file);
    Anchor anchor{file, known == versions_.end() ? now : known->second};
    const auto line = std::max<std::size_t>(member_or<std::size_t>(place, "line", 1), 1);
    anchor.line = std::min(line, anchor.text->line_count()) - 1;
    if (anchor.text->line(anchor.line) != now->line(anchor.line)) return std::nullopt;

    const auto column = member_or<std::size_t>(place, "column", 0);
    const auto end_column = member_or<std::size_t>(place, "end_column", 0);
    if (column > 0) anchor.column = column - 1;
    // Of a condition, only the start is known, and is given as one character.
    const bool is_only_start = end_column == column + 1 && member(place, "exception").is_null();
    if (column > 0 && end_column > column && !is_only_start) anchor.end_column = end_column - 1;
    return anchor;
}

std::string selector_for(const Scope& scope, const fs::path& path, const std::string& name) {
    return "./" + relative_to(scope.root, path) + (name.empty() ? "" : "::" + name);
}

}  // namespace mlassay::lsp
