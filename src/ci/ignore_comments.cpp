#include "ci/ignore_comments.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/python_text.h"
#include "base/text.h"
#include "judge/manual.h"

namespace mlassay {
namespace {

/// A comment covers the statement that it stands in or after, or else the next one.
class IgnoreComments {
public:
    IgnoreComments(const fs::path& root, const std::string& file) {
        const std::string source = fmt::format("{}\n", fmt::join(read_lines(root / file), "\n"));
        if (!contains(source, "mlassay")) return;
        Statement statement;
        int line = 1;
        std::size_t counted = 0;
        for (const PythonToken& token : python_tokens(source)) {
            const std::string_view passed = std::string_view(source).substr(counted, token.start - counted);
            line += static_cast<int>(std::ranges::count(passed, '\n'));
            counted = token.start;
            if (token.kind == PythonToken::Kind::comment) {
                read(source.substr(token.start, token.end - token.start), {file, line}, statement.kinds);
            } else if (token.kind != PythonToken::Kind::end_of_statement) {
                if (statement.first_line == 0) statement.first_line = line;
            } else if (statement.first_line > 0) {
                statement.last_line = line;
                if (!statement.kinds.empty()) statements_.push_back(statement);
                statement = {};
            }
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
