#include <fmt/ranges.h>

#include "judge/network_kinds.h"
#include "model/constraint.h"

namespace mlassay {

constexpr Kind kSilentBroadcast{"silent-broadcast", R"(silent-broadcast (warning)

A loss's prediction and target broadcast into something larger than either. Nothing fails, but every
prediction is held against every target, and the model learns their mean.

    prediction = model(table)                  # [rows, 1]
    loss = F.mse_loss(prediction, target)      # [rows], so the loss is over [rows, rows]

It is seen in PyTorch's own losses, and in a difference that is written by hand, in any framework,
between names such as `pred` and `target`.

What to do
  * Give both the same shape, as with `prediction.squeeze(1)`.
  * If every pair is meant, add the axis in that very expression, as in `pred[:, None] - target`.
)"};

Finding silent_broadcast_finding(const Evidence& evidence) {
    const Json& fact = evidence.trace.facts.at("broadcast");
    const std::vector<std::vector<std::int64_t>> shapes = fact.at("shapes");
    Finding finding =
        start_finding(evidence, kSilentBroadcast.name, {place_of(fact), fact.at("function")}, "", Pin::line);
    finding.severity = Severity::warning;
    finding.title = "a loss over every pair in " + finding.frame.function;
    finding.message = fmt::format("{} and {} broadcast to {}", shapes.at(0), shapes.at(1), shapes.at(2));
    return finding;
}

}  // namespace mlassay
