#include <fmt/format.h>

#include "judge/accuracy_kinds.h"

namespace mlassay {

constexpr Kind kPoorThreshold{"poor-threshold", R"(poor-threshold (warning)

One outcome of a decision on a sentiment score takes over half of the positive texts and over half
of the negative ones, so the decision hardly tells them apart. It needs --answers recorded,
stand-in or live.

    if sentiment.score < -0.75:    # few sad texts score as low as this
        return "sad songs"
    return "happy songs"

The fix is the cut that parts the two kinds best, or a weighing of score and magnitude where that is
clearly better. It is fitted on half of the texts, and scored by running the changed program on the
other half: the figure is balanced accuracy, where 50% is chance.

It is only a note while either share's 95% interval still includes a half.

What to do
  * Apply the fix with `mlassay fix ID --apply`.
  * If the code is meant to single out extreme texts, it is right as it is.
  * If the texts are not like your own, give yours with --media.
)"};

std::optional<Finding> poor_threshold_finding(const Evidence& evidence, const Goal& goal, Proportion positive,
                                              Proportion negative) {
    constexpr double kHalf = 0.5;
    if (positive.share() <= kHalf || negative.share() <= kHalf) return std::nullopt;
    Finding finding = start_accuracy_finding(evidence, kPoorThreshold, goal, "");
    const bool is_sure = std::min(positive.interval().first, negative.interval().first) > kHalf;
    finding.severity = is_sure ? Severity::warning : Severity::note;
    finding.title = fmt::format("{} treats positive and negative texts alike", finding.frame.function);
    finding.message = fmt::format("one outcome takes {} of {} positive and {} of {} negative texts", positive.count,
                                  positive.total, negative.count, negative.total);
    return finding;
}

}  // namespace mlassay
