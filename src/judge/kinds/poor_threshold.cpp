#include <fmt/format.h>

#include "judge/accuracy_kinds.h"
#include "judge/assess.h"

namespace mlassay {

std::optional<Finding> poor_threshold_finding(const Evidence& evidence, const Goal& goal, Proportion positive,
                                              Proportion negative) {
    constexpr double kHalf = 0.5;
    if (positive.share() <= kHalf || negative.share() <= kHalf) return std::nullopt;
    Finding finding = start_accuracy_finding(evidence, kPoorThreshold, goal, "");
    const bool is_sure = std::min(positive.interval().first, negative.interval().first) > kHalf;
    if (!is_sure) assess(finding, {Doubt::may_be_chance});
    finding.title = fmt::format("{} treats positive and negative texts alike", finding.frame.function);
    finding.message = fmt::format("one outcome takes {} of {} positive and {} of {} negative texts", positive.count,
                                  positive.total, negative.count, negative.total);
    return finding;
}

}  // namespace mlassay
