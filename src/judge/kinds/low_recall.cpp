#include <fmt/ranges.h>

#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "judge/assess.h"
#include "judge/line_fix.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostNamed = 3;

std::string quoted_list(std::vector<std::string> words) {
    const bool has_more = words.size() > kMostNamed;
    words.resize(std::min(words.size(), kMostNamed));
    for (std::string& word : words) word = to_text(word);
    return fmt::format("{}{}", fmt::join(words, ", "), has_more ? ", ..." : "");
}

/// The inputs that went wrong one way, each with what was answered.
void add_examples(Finding& finding, const Goal& goal, const ClauseAccuracy& measured, bool were_meant) {
    constexpr std::size_t kLongestAnswer = 70;
    std::size_t count = 0;
    for (const TriedInput& input : measured.inputs) {
        if (input.was_meant != were_meant || input.was_taken == were_meant || count++ >= kMostNamed) continue;
        const std::vector<std::string> said = goal.meanings_in(input.answer);
        finding.remarks.emplace_back(
            were_meant ? "missed" : "wrongly taken",
            fmt::format("{}, which got {}", input.name,
                        said.empty() ? "an empty answer" : abbreviate(quoted_list(said), kLongestAnswer)));
    }
}

}  // namespace

std::optional<Finding> low_recall_finding(const Evidence& evidence, const Goal& goal, const ClauseAccuracy& measured,
                                          double threshold) {
    if (!measured.recall || *measured.recall >= threshold) return std::nullopt;
    Proportion taken;
    for (const TriedInput& input : measured.inputs) {
        if (input.was_meant) taken.add(input.was_taken);
    }
    Finding finding = start_accuracy_finding(evidence, kLowRecall, goal, goal.subjects[0]);
    if (measured.interval.second >= threshold) assess(finding, {Doubt::few_inputs});
    finding.title = fmt::format("{} misses inputs that belong to it", finding.frame.function);
    finding.message = fmt::format("{} of {} inputs for {} take this branch", taken.count, taken.total,
                                  quoted_list(measured.subjects));
    finding.recall = measured.recall;
    finding.remarks.emplace_back(
        "recall", fmt::format("{:.0f}% (95% interval {:.0f}% to {:.0f}%){}", 100 * *measured.recall,
                              100 * measured.interval.first, 100 * measured.interval.second,
                              measured.precision ? fmt::format(", precision {:.0f}%", 100 * *measured.precision) : ""));
    add_examples(finding, goal, measured, true);
    add_examples(finding, goal, measured, false);
    return finding;
}

Finding loose_substring_finding(const Evidence& evidence, const Goal& goal, const std::string& word,
                                const std::vector<std::string>& unrelated) {
    Finding finding = start_clause_finding(evidence, kLowRecall, goal.spot, "substring " + word);
    assess(finding, {Doubt::not_seen_on_input});
    finding.title = "a substring that matches other labels in " + finding.frame.function;
    finding.message = fmt::format("{} is also part of {}: compare whole labels", to_text(word), quoted_list(unrelated));
    return finding;
}

}  // namespace mlassay
