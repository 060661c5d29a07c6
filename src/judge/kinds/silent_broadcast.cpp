#include <fmt/ranges.h>

#include "judge/kinds.h"
#include "model/constraint.h"

namespace mlassay {

Finding silent_broadcast_finding(const Evidence& evidence) {
    const Json& fact = evidence.trace.facts.at("broadcast");
    const std::vector<std::vector<std::int64_t>> shapes = fact.at("shapes");
    Finding finding = start_finding(evidence, kSilentBroadcast, {place_of(fact), fact.at("function")}, "", Pin::line);
    finding.severity = Severity::warning;
    finding.title = "a loss over every pair in " + finding.frame.function;
    finding.message = fmt::format("{} and {} broadcast to {}", shapes.at(0), shapes.at(1), shapes.at(2));
    return finding;
}

}  // namespace mlassay
