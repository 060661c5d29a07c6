#include <fmt/format.h>

#include "base/text.h"
#include "report/ci_reports.h"
#include "report/shortfall.h"
#include "report/tested_share.h"
#include "report/text_finding.h"
#include "report/text_report.h"

namespace mlassay {
namespace {

std::string as_data(const std::string& text) {
    std::string data;
    for (const std::string& line : split(replace_all(text, "%", "%25"), '\n')) data += "%0A" + printable(line);
    return data.substr(std::string_view("%0A").size());
}

std::string as_property(const std::string& text) {
    return replace_all(replace_all(as_data(text), ":", "%3A"), ",", "%2C");
}

std::string command(const Results& results, Severity severity, const Frame& frame, const std::string& title,
                    const std::string& message) {
    std::string where;
    if (!frame.place.file.empty()) {
        where = fmt::format("file={},line={},", as_property(repository_path(results, frame.place.file)),
                            std::max(frame.place.file_line(), 1));
    }
    if (frame.column > 0 && frame.place.in_cell.cell == 0)
        where += fmt::format("col={},endColumn={},", frame.column, std::max(frame.column, frame.end_column - 1));
    return fmt::format("::{} {}title={}::{}\n", severity == Severity::note ? "notice" : name_of(severity), where,
                       as_property(title), as_data(message));
}

}  // namespace

/// GitHub shows only a step's first ten annotations of each level, so the order is that of their worth.
std::string github_report(const Results& results) {
    std::string text;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (severity == Severity::note)
            text += command(results, severity, {}, "mlassay summary", timeless_summary(results));
        for (const Finding& finding : results.findings) {
            if (finding.severity != severity) continue;
            text += command(results, severity, finding.frame, "mlassay " + finding.kind,
                            description_of(finding) + "\nid: " + finding.id);
        }
    }
    if (const std::string shortfall = shortfall_of(results); !shortfall.empty())
        text += command(results, Severity::error, {}, "mlassay", shortfall);
    if (const std::string remark = time_remark(results); !remark.empty())
        text += command(results, Severity::warning, {}, "mlassay", remark);
    for (const Problem& problem : results.problems)
        text += command(results, problem.severity, {problem.place, ""}, "mlassay", problem.message);
    for (const TargetResult& target : results.targets) {
        if (target.status == Status::blocked)
            text += command(results, Severity::note, {target.place, ""}, "mlassay could not test this", target.reason);
    }
    for (const std::string& note : results.notes) text += command(results, Severity::note, {}, "mlassay", note);
    return text + text_summary(results, {});
}

}  // namespace mlassay
