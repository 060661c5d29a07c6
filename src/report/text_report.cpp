#include "report/text_report.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "report/shortfall.h"
#include "report/tested_share.h"
#include "report/text_finding.h"

namespace mlassay {
namespace {

std::size_t count_status(const Results& results, Status status) {
    return static_cast<std::size_t>(std::ranges::count(results.targets, status, &TargetResult::status));
}

std::string problems_and_findings(const Results& results, const Palette& palette) {
    std::string text;
    for (const Problem& problem : results.problems) text += text_problem(problem, palette);
    for (const Finding& finding : results.findings) text += text_finding(finding, results.replay_options, palette);
    return text;
}

/// One line for all the targets that share a reason.
std::string remarks(const Results& results, const Palette& palette) {
    constexpr std::size_t kMostNames = 3;
    std::vector<std::pair<const TargetResult*, std::vector<std::string>>> groups;
    std::map<std::pair<Status, std::string_view>, std::size_t> positions;
    for (const TargetResult& target : results.targets) {
        if (target.reason.empty() || !target.was_expected) continue;
        const auto [position, is_new] = positions.try_emplace({target.status, target.reason}, groups.size());
        if (is_new) groups.push_back({&target, {}});
        groups[position->second].second.push_back(target.name);
    }
    std::string text;
    for (auto& [first, names] : groups) {
        const std::string more =
            names.size() > kMostNames ? fmt::format(" and {} more", names.size() - kMostNames) : "";
        names.resize(std::min(names.size(), kMostNames));
        const std::string label =
            first->status == Status::tested ? palette.bold("note") : palette.yellow(name_of(first->status));
        text += fmt::format("{}: {}{}\n    {}\n", label, printable(fmt::format("{}", fmt::join(names, ", "))), more,
                            printable(first->reason));
    }
    for (const Finding& failure : results.flaky) {
        text += fmt::format("{}: {}\n    {}, on {}, did not recur in a clean process\n", palette.yellow("flaky"),
                            printable(failure.target), printable(failure.title + " at " + failure.frame.place.text()),
                            printable(abbreviate(failure.input, 200)));
    }
    for (const std::string& note : results.notes)
        text += fmt::format("{}: {}\n", palette.bold("note"), printable(note));
    return text.empty() ? text : text + "\n";
}

std::string uncovered_branches(const Results& results, const Palette& palette) {
    constexpr std::size_t kMostShown = 12;
    if (results.uncovered.empty()) return "";
    std::string text = palette.bold("uncovered") + ":\n";
    for (std::size_t i = 0; i < std::min(results.uncovered.size(), kMostShown); ++i) {
        const UncoveredBranch& branch = results.uncovered[i];
        text +=
            printable(fmt::format("    {} never {}: {}", branch.place.text(), branch.outcome, branch.reason)) + "\n";
    }
    if (results.uncovered.size() > kMostShown)
        text += fmt::format("    and {} more, which --format json lists\n", results.uncovered.size() - kMostShown);
    return text + "\n";
}

std::string share_taken(const ClauseAccuracy& clause, const std::string& label) {
    const auto is_taken = [&](const TriedInput& input) { return input.label == label && input.was_taken; };
    return fmt::format("{} of {} {}", std::ranges::count_if(clause.inputs, is_taken),
                       std::ranges::count(clause.inputs, label, &TriedInput::label), label);
}

std::string accuracy(const Results& results, const Palette& palette) {
    constexpr std::size_t kLongestSubjects = 50;
    std::string text;
    for (const TargetResult& target : results.targets) {
        for (const ClauseAccuracy& clause : target.accuracy) {
            const auto meant =
                static_cast<std::size_t>(std::ranges::count(clause.inputs, true, &TriedInput::was_meant));
            std::string figures =
                "holds for " + share_taken(clause, "positive") + " and " + share_taken(clause, "negative") + " texts";
            if (clause.recall)
                figures = fmt::format("recall {:.0f}% on {}", 100 * *clause.recall, count_of(meant, "input"));
            if (clause.precision) figures += fmt::format(", precision {:.0f}%", 100 * *clause.precision);
            if (clause.left_out > 0) figures += fmt::format(", {} left out", clause.left_out);
            text +=
                printable(fmt::format("    {} ({}): {}", clause.place.text(),
                                      abbreviate(fmt::format("{}", fmt::join(clause.subjects, ", ")), kLongestSubjects),
                                      clause.not_measured.empty() ? figures : "not measured: " + clause.not_measured)) +
                "\n";
        }
    }
    return text.empty() ? text : palette.bold("accuracy") + ":\n" + text + "\n";
}

/// One line for all that share a reason.
std::string substitutes(const Results& results, const Palette& palette) {
    constexpr std::size_t kMostNames = 12;
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const auto& [subject, reason] : results.substitutes()) by_reason[reason].push_back(abbreviate(subject, 80));
    std::string text;
    for (auto& [reason, names] : by_reason) {
        const std::string more =
            names.size() > kMostNames ? fmt::format(" and {} more", names.size() - kMostNames) : "";
        names.resize(std::min(names.size(), kMostNames));
        text += printable(fmt::format("    {}{}: {}", fmt::join(names, ", "), more, reason)) + "\n";
    }
    return text.empty() ? text : palette.bold("stubbed") + ":\n" + text + "\n";
}

std::string verdict(const Results& results, const Palette& palette) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count = static_cast<std::size_t>(std::ranges::count(results.findings, severity, &Finding::severity));
        if (count > 0) counts.push_back(count_of(count, name_of(severity)));
    }
    if (counts.empty()) return palette.green(results.baselined.empty() ? "No findings." : "No new findings.");
    const std::string text = fmt::format("{}.", fmt::join(counts, ", "));
    const auto is_note = [](const Finding& finding) { return finding.severity == Severity::note; };
    return std::ranges::all_of(results.findings, is_note) ? text : palette.red(text);
}

/// "1,200 cases in 31 s: 88 of 104 branches"
std::string effort(const Results& results, bool with_time) {
    constexpr std::size_t kGroup = 3;
    constexpr double kManySeconds = 10;
    std::size_t cases = 0;
    for (const TargetResult& target : results.targets) cases += target.cases;
    std::string text = count_of(cases, "case");
    for (std::size_t end = text.find(' '); end > kGroup;) text.insert(end -= kGroup, ",");
    if (with_time) text += fmt::format(" in {:.{}f} s", results.seconds, results.seconds < kManySeconds ? 1 : 0);
    if (results.branches.total == 0) return text;
    return fmt::format("{}: {} of {}", text, results.branches.covered,
                       count_of(results.branches.total, "branch", "branches"));
}

/// How much was tested.
std::string lead(const Results& results, const Palette& palette, bool with_time) {
    if (results.shard.is_idle) return "The other shards have all that can be tested.";
    if (is_unaffected(results)) return "No change reaches a target, so there is nothing to test.";
    const std::size_t tested = count_status(results, Status::tested);
    const std::string share = share_that_ran(results);
    if (tested == 0) return (share.empty() ? "" : "Ran " + share + ". ") + palette.red("Nothing could be tested.");
    return share.empty() ? fmt::format("Tested {} with {}.", count_of(tested, "target"), effort(results, with_time))
                         : fmt::format("Ran {}, with {}.", share, effort(results, with_time));
}

/// One line for all that share a reason.
std::string reasons_for_omissions(const Results& results) {
    constexpr std::size_t kMostReasons = 8;
    constexpr std::size_t kLongestReason = 200;
    std::vector<std::pair<Omission, std::size_t>> groups;  // the first, and how many more
    std::map<std::string, std::size_t> positions;
    for (const Omission& omission : omissions_of(results)) {
        const auto [position, is_new] = positions.try_emplace(omission.reason, groups.size());
        if (is_new) groups.emplace_back(omission, 0);
        groups[position->second].second += is_new ? 0 : 1;
    }
    std::string text;
    for (const auto& [first, more] : std::span(groups).first(std::min(groups.size(), kMostReasons))) {
        text += printable(fmt::format("    {}{}: {}", first.name, more > 0 ? fmt::format(" and {} more", more) : "",
                                      abbreviate(first.reason, kLongestReason))) +
                "\n";
    }
    return groups.size() > kMostReasons ? text + "    and others, which --format json lists\n" : text;
}

std::string summary_line(const Results& results, const Palette& palette, bool with_time = true) {
    const std::size_t tested = count_status(results, Status::tested);
    std::string text = results.interrupted ? palette.yellow("Interrupted.") + " " : "";
    if (results.shard.count > 1) text += fmt::format("Shard {} of {}. ", results.shard.number, results.shard.count);
    text += lead(results, palette, with_time);
    if (tested > 0 || !results.findings.empty()) text += " " + verdict(results, palette);
    if (is_accuracy_unmeasured(results)) text += " " + palette.red("No accuracy could be measured.");
    if (const std::string shortfall = shortfall_of(results);
        !shortfall.empty() && !is_void(results) && !is_accuracy_unmeasured(results))
        text += " " + palette.red(fmt::format("This is no pass: {}.", printable(shortfall)));
    if (const std::string remark = time_remark(results); !remark.empty()) text += " " + palette.yellow(remark);
    if (!results.census && results.identity.is_object()) text += " This report has no count of models.";
    if (!results.ignored.empty()) text += fmt::format(" Ignored {}.", results.ignored.size());
    if (!results.baselined.empty()) text += fmt::format(" In the baseline {}.", results.baselined.size());
    if (!results.flaky.empty()) text += fmt::format(" Flaky {}.", results.flaky.size());
    if (const std::size_t blocked = count_status(results, Status::blocked); blocked > 0)
        text += fmt::format(" Blocked {}.", blocked);
    if (const std::size_t skipped = count_status(results, Status::skipped); skipped > 0)
        text += fmt::format(" Skipped {} (see `mlassay scan`).", skipped);
    if (const Json& changed = member(results.identity, "--changed"); changed.is_object()) {
        text += fmt::format(" Left out {} (--changed).", to_text(member(changed, "left_out")));
    } else if (results.targets.empty() && !results.interrupted && !results.shard.is_idle) {
        text += " There is no Python function here.";
    }
    return text + "\n";
}

}  // namespace

std::string text_summary(const Results& results, const Palette& palette) {
    const std::string omitted = omitted_names(results);
    return summary_line(results, palette) + (omitted.empty() ? "" : omitted + "\n");
}

std::string timeless_summary(const Results& results) {
    return std::string(trim(summary_line(results, {}, false) + omitted_names(results)));
}

std::string text_report(const Results& results, const Palette& palette) {
    const std::string omitted = omitted_names(results);
    return problems_and_findings(results, palette) + accuracy(results, palette) + uncovered_branches(results, palette) +
           substitutes(results, palette) + remarks(results, palette) + summary_line(results, palette) +
           (omitted.empty() ? "" : omitted + " (see below)\n" + reasons_for_omissions(results));
}

std::string text_scan(const Results& results, const Palette& palette) {
    constexpr std::size_t kWidestColumn = 56;
    std::size_t width = 0;
    for (const TargetResult& target : results.targets) width = std::clamp(target.name.size(), width, kWidestColumn);
    std::string text = problems_and_findings(results, palette);
    for (const Status status : {Status::testable, Status::blocked, Status::skipped}) {
        const std::string label = fmt::format("{:<8}", name_of(status));
        for (const TargetResult& target : results.targets) {
            if (target.status != status) continue;
            text += fmt::format("{} {:<{}}  {}\n",
                                status == Status::testable ? palette.green(label) : palette.yellow(label),
                                printable(target.name), width, printable(target.reason));
        }
    }
    for (const std::string& note : results.notes)
        text += fmt::format("{}: {}\n", palette.bold("note"), printable(note));
    if (!text.empty()) text += "\n";
    if (results.census && !share_that_ran(results).empty()) {
        text += fmt::format("Found {} and {}.\n", count_of(results.census->models.size(), "model"),
                            count_of(results.census->calls.size(), "model call"));
    }
    return text + fmt::format("{} testable, {} blocked, {} skipped.\n", count_status(results, Status::testable),
                              count_status(results, Status::blocked), count_status(results, Status::skipped));
}

std::string text_replay(const Results& results, const Palette& palette) {
    std::string outcome = palette.red("It could not be replayed.");
    if (!results.findings.empty()) {
        outcome = palette.red("It still fails.");
    } else if (count_status(results, Status::tested) > 0) {
        outcome = palette.green("It no longer fails.");
    }
    return problems_and_findings(results, palette) + remarks(results, palette) + outcome + "\n";
}

}  // namespace mlassay
