#include "report/text_report.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "report/shortfall.h"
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

}  // namespace

std::string text_summary(const Results& results, const Palette& palette) {
    const std::size_t tested = count_status(results, Status::tested);
    std::size_t cases = 0;
    for (const TargetResult& target : results.targets) cases += target.cases;
    std::string text = results.interrupted ? palette.yellow("Interrupted.") + " " : "";
    if (results.shard.count > 1) text += fmt::format("Shard {} of {}. ", results.shard.number, results.shard.count);
    if (results.shard.is_idle) {
        text += "The other shards have all that can be tested.";
    } else if (is_unaffected(results)) {
        text += "No change reaches a target, so there is nothing to test.";
    } else if (tested == 0) {
        text += palette.red("Nothing could be tested.");
    } else {
        text += fmt::format("Tested {} with {} in {:.1f} s", count_of(tested, "target"), count_of(cases, "case"),
                            results.seconds);
        if (results.branches.total > 0)
            text += fmt::format(": {} of {}", results.branches.covered,
                                count_of(results.branches.total, "branch", "branches"));
        text += ".";
    }
    if (tested > 0 || !results.findings.empty()) text += " " + verdict(results, palette);
    if (is_accuracy_unmeasured(results)) text += " " + palette.red("No accuracy could be measured.");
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

std::string text_report(const Results& results, const Palette& palette) {
    return problems_and_findings(results, palette) + accuracy(results, palette) + uncovered_branches(results, palette) +
           substitutes(results, palette) + remarks(results, palette) + text_summary(results, palette);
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
    return text + fmt::format("{}{} testable, {} blocked, {} skipped.\n", text.empty() ? "" : "\n",
                              count_status(results, Status::testable), count_status(results, Status::blocked),
                              count_status(results, Status::skipped));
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
