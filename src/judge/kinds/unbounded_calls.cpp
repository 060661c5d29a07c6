#include <fmt/format.h>

#include "base/text.h"
#include "judge/assess.h"
#include "judge/kinds.h"

namespace mlassay {
namespace {

/// A parameter that is named as a limit, and that its function never reads.
std::string ignored_limit(const Function* function) {
    for (const Parameter& parameter :
         function != nullptr ? std::span(function->parameters) : std::span<const Parameter>()) {
        const auto reads_it = [&](const std::string& name) { return is_within(name, parameter.name); };
        if (contains_any(parameter.name, {"max", "limit"}) && !contains(parameter.name, "token") &&
            std::ranges::none_of(function->mentions.references, reads_it))
            return parameter.name;
    }
    return "";
}

}  // namespace

Finding unbounded_calls_finding(const Evidence& evidence, const Place& site, std::size_t calls, bool on_final_answer) {
    Finding finding = start_finding(evidence, kUnboundedCalls, {site, ""}, on_final_answer ? "final" : "", Pin::line);
    finding.title = "a loop of calls in " + finding.frame.function + " that the model can keep going";
    finding.is_about_answers = true;
    const std::string limit = ignored_limit(evidence.function_of(site));
    if (on_final_answer) {
        finding.message = fmt::format(
            "a final answer with an empty `tool_calls` doesn't end it: it was still asking after {} calls", calls);
    } else if (!limit.empty()) {
        finding.message = fmt::format("`{}` is never read: it was still asking after {} calls of tools", limit, calls);
    } else {
        finding.message =
            fmt::format("it was still asking after {} calls of tools: give it a limit, or a lower one", calls);
        assess(finding, {Doubt::no_limit_meant});
    }
    return finding;
}

}  // namespace mlassay
