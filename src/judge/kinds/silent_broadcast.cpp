#include <fmt/ranges.h>

#include "judge/kinds.h"

namespace mlassay {

Finding silent_broadcast_finding(const Evidence& evidence, const Broadcast& broadcast) {
    const auto& [frame, shapes] = broadcast;
    Finding finding = start_finding(evidence, kSilentBroadcast, frame, "", Pin::line);
    finding.title = "a loss over every pair in " + finding.frame.function;
    finding.message = fmt::format("{} and {} broadcast to {}", shapes.at(0), shapes.at(1), shapes.at(2));
    return finding;
}

}  // namespace mlassay
