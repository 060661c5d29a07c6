#include "lsp/summary.h"

#include <fmt/ranges.h>

#include <span>

#include "base/text.h"

namespace mlassay::lsp {

void Summary::add(const Json& report, bool was_named) {
    interrupted |= report.at("interrupted") == true;
    findings += report.at("findings").size();
    accepted += report.at("ignored").size() + report.at("baselined").size();
    const auto has_cell = [](const Json& finding) { return finding.contains("cell"); };
    in_notebooks += static_cast<std::size_t>(std::ranges::count_if(report.at("findings"), has_cell));
    for (const auto& [share, key] : {std::pair(&models, "models"), std::pair(&calls, "model_calls")}) {
        for (const Json& counted : member(report, key)) {
            ++share->total;
            if (counted.at("ran") == true) {
                ++share->ran;
            } else {
                not_run.push_back(counted.at("name"));
            }
        }
    }
    for (const Json& one : member(report, "not_run"))
        notes.push_back(fmt::format("{} did not run: {}", text_member(one, "name"), text_member(one, "reason")));
    for (const Json& problem : report.at("problems"))
        gaps.push_back(fmt::format("{}:{}: {}", text_member(problem, "file"), member_or(problem, "line", 0),
                                   text_member(problem, "message")));
    for (const Json& target : report.at("targets")) {
        const std::string name = target.at("name");
        const std::string status = target.at("status");
        const std::string reason = target.at("reason");
        tested += status == "tested" ? 1U : 0U;
        cases += target.at("cases").get<std::size_t>();
        out_of_time += status != "tested" && member(target, "time_ran_out") == true ? 1U : 0U;
        const bool was_due = was_named || member(target, "required") == true;
        const bool is_gap = status == "blocked" || (status == "skipped" && was_due && !interrupted);
        if (status != "tested") (is_gap ? gaps : notes).push_back(fmt::format("{} is {}: {}", name, status, reason));
        if (status == "tested" && !reason.empty()) notes.push_back(fmt::format("{}: {}", name, reason));
        for (const Json& clause : member(target, "accuracy")) {
            if (const std::string why = text_member(clause, "not_measured"); !why.empty())
                gaps.push_back(fmt::format("{}:{} was not measured: {}", text_member(clause, "file"),
                                           member_or(clause, "line", 0), why));
        }
    }
    for (const Json& failure : report.at("flaky"))
        gaps.push_back(fmt::format("{} is flaky: {} did not recur in a clean process", text_member(failure, "target"),
                                   text_member(failure, "title")));
    for (const Json& stub : member(report, "stubbed"))
        notes.push_back(fmt::format("stubbed {}: {}", text_member(stub, "subject"), text_member(stub, "reason")));
    for (const Json& note : report.at("notes")) notes.push_back(note);
}

Severity Summary::severity() const {
    if (!failures.empty()) return Severity::error;
    const bool ran_nothing = tested == 0 || (!not_run.empty() && models.ran + calls.ran == 0);
    return !gaps.empty() || unplaced > 0 || out_of_time > 0 || (ran_nothing && !interrupted) ? Severity::warning
                                                                                             : Severity::note;
}

std::string Summary::text() const {
    std::string text = interrupted ? "mlassay was cancelled, and" : "mlassay";
    if (models.total + calls.total > 0) {
        text += fmt::format(" ran {} of {} models and {} of {} model calls, with {}", models.ran, models.total,
                            calls.ran, calls.total, count_of(cases, "case"));
    } else {
        text += tested == 0 ? " tested nothing"
                            : fmt::format(" tested {} with {}", count_of(tested, "target"), count_of(cases, "case"));
    }
    if (tested > 0 || findings > 0) text += ": " + (findings == 0 ? "no findings" : count_of(findings, "finding"));
    text += ".";
    if (!not_run.empty()) {
        constexpr std::size_t kMostNames = 3;
        const std::span shown = std::span(not_run).first(std::min(not_run.size(), kMostNames));
        const std::size_t more = not_run.size() - shown.size();
        text +=
            fmt::format(" Not run: {}{}.", fmt::join(shown, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
    }
    if (out_of_time > 0) text += fmt::format(" The time ran out for {}.", count_of(out_of_time, "target"));
    if (in_notebooks > 0) text += fmt::format(" In notebooks, where `mlassay test` shows them: {}.", in_notebooks);
    if (accepted > 0) text += fmt::format(" Ignored or in the baseline: {}.", accepted);
    if (unplaced > 0)
        text += fmt::format(" {} can't be shown, because the code changed during the run: test again.",
                            count_of(unplaced, "finding"));
    if (!failures.empty()) return text + " It failed: " + failures[0];
    if (!gaps.empty()) text += " " + gaps[0];
    if (gaps.size() > 1) text += fmt::format(" ({} more in the log)", gaps.size() - 1);
    return text;
}

}  // namespace mlassay::lsp
