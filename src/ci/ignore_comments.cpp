#include "ci/ignore_comments.h"

#include "base/error.h"
#include "base/text.h"
#include "judge/manual.h"
#include "source/logical_lines.h"

namespace mlassay {
namespace {

/// A comment covers the statement that it stands in or after, or else the next one.
class IgnoreComments {
public:
    IgnoreComments(const fs::path& root, const std::string& file) {
        const Source source = Source::read(root / file);
        if (!contains(source.text(), "mlassay")) return;
        for (const LogicalLine& line : logical_lines_of(source)) {
            Statement statement{line.first, line.last, {}};
            for (const LogicalLine::Token& comment : line.comments)
                read(comment.text, {file, comment.line}, statement.kinds);
            if (!statement.kinds.empty()) statements_.push_back(std::move(statement));
        }
    }

    [[nodiscard]] bool covers(const Finding& finding) const {
        const int line = finding.frame.place.line;
        return std::ranges::any_of(statements_, [&](const Statement& one) {
            return one.first_line <= line && line <= one.last_line && has(one.kinds, finding.kind);
        });
    }

    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    struct Statement {
        int first_line = 0;
        int last_line = 0;
        std::vector<std::string> kinds;
    };

    void read(std::string comment, const Place& place, std::vector<std::string>& kinds) {
        constexpr std::string_view kStart = "#mlassay:ignore";
        std::erase_if(comment, [](char letter) { return letter == ' ' || letter == '\t'; });
        for (std::size_t at = comment.find(kStart); at != std::string::npos; at = comment.find(kStart, at + 1)) {
            const std::string rest = comment.substr(at + kStart.size());
            const std::size_t end = rest.find(']');
            if (!rest.starts_with('[') || end == std::string::npos || end == 1) {
                problems_.push_back({place, "this ignores nothing: name the kind, as in `# mlassay: ignore[crash]`",
                                     Severity::warning});
                continue;
            }
            for (const std::string& kind : split(rest.substr(1, end - 1), ',')) {
                try {
                    if (!kind.empty() && !manual_page(kind).empty()) kinds.push_back(kind);
                } catch (const Error& unknown) {
                    problems_.push_back({place, unknown.what(), Severity::warning});
                }
            }
        }
    }

    std::vector<Statement> statements_;
    std::vector<Problem> problems_;
};

}  // namespace

void apply_ignore_comments(const fs::path& root, Results& results) {
    for (const auto& [file, source] : results.files) {
        const IgnoreComments comments(root, file);
        std::ranges::copy(comments.problems(), std::back_inserter(results.problems));
        const auto is_covered = [&, &name = file](const Finding& finding) {
            return finding.frame.place.file == name && comments.covers(finding);
        };
        std::ranges::copy_if(results.findings, std::back_inserter(results.ignored), is_covered);
        std::erase_if(results.findings, is_covered);
    }
}

bool is_ignored(const fs::path& root, const Finding& finding) {
    return IgnoreComments(root, finding.frame.place.file).covers(finding);
}

}  // namespace mlassay
