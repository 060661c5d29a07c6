#include <fmt/ranges.h>

#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "judge/line_fix.h"

namespace mlassay {

constexpr Kind kLowRecall{"low-recall", R"(low-recall (error)

Of the realistic inputs that a person would say belong to a clause, fewer than --recall (75%) take
its branch. It needs --answers recorded, stand-in or live.

    if "Vehicle" in [label.description for label in labels[:3]]:    # a car's picture gives "Car"
        open_gate()

The usual cause is that the service names a thing at another level than the code does. The fix adds
related labels that raise the recall without lowering F1. It is fitted on half of the inputs, and
scored by running the changed program on the other half.

It is only a warning while the recall's 95% interval still includes the threshold, and where a
stand-in model answered. A clause with under 10 answered inputs is not measured.

A note of this kind says that a substring also matches unrelated labels, as "fire" does "Fireworks".

What to do
  * Look at the inputs that were missed, and apply the fix with `mlassay fix ID --apply`.
  * If no labels are enough, the service is the limit: use another, or screen the inputs.
  * If the inputs are not like your own, give yours with --media.
)"};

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
    finding.severity = measured.interval.second < threshold ? Severity::error : Severity::warning;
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
    Finding finding = start_clause_finding(evidence, kLowRecall.name, goal.spot, "substring " + word);
    finding.severity = Severity::note;
    finding.title = "a substring that matches other labels in " + finding.frame.function;
    finding.message = fmt::format("{} is also part of {}: compare whole labels", to_text(word), quoted_list(unrelated));
    return finding;
}

}  // namespace mlassay
