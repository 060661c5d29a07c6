#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "judge/kinds.h"

namespace mlassay {
namespace {

/// The stack overflows at an arbitrary frame of the cycle, so the cycle's first line stands for it.
Frame frame_of_recursion(const Evidence& evidence) {
    std::map<Place, int> visits;
    for (const Frame& frame : evidence.trace.frames) ++visits[frame.place];
    const auto repeated = std::ranges::find_if(visits, [](const auto& entry) { return entry.second > 2; });
    if (repeated == visits.end()) return evidence.deepest_frame();
    return *std::ranges::find(evidence.trace.frames, repeated->first, &Frame::place);
}

Finding exception_finding(const Evidence& evidence) {
    const Exception& exception = evidence.trace.exceptions[0];
    const Frame frame = evidence.raised("RecursionError") ? frame_of_recursion(evidence) : evidence.deepest_frame();
    Finding finding =
        start_finding(evidence, kCrash, frame, exception.classes[0] + evidence.trace.checks.variation, Pin::line);
    finding.exception = exception.classes[0];
    finding.title = finding.exception + " in " + finding.frame.function;
    finding.message = trim(exception.message).empty() ? finding.exception : std::string(trim(exception.message));
    if (evidence.trace.exit_status)
        finding.message = fmt::format("the program exited with status {}", *evidence.trace.exit_status);
    return finding;
}

}  // namespace

Finding crash_finding(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.ending == Ending::raised) return exception_finding(evidence);
    std::string cause = trace.detail;
    std::string message = fmt::format("the process died of {}", trace.detail);
    if (trace.ending == Ending::exited) {
        cause = "exit";
        message = fmt::format("the process ended itself with status {}", trace.exit_status.value_or(0));
    } else if (trace.ending == Ending::out_of_memory) {
        cause = "memory exhaustion";
        message = fmt::format("the process grew past the memory cap of {} MB (--memory)", evidence.memory_megabytes);
    }
    // The cap is met at whichever line happens to be running.
    const Pin pin = trace.ending == Ending::out_of_memory ? Pin::function : Pin::line;
    Finding finding = start_finding(evidence, kCrash, evidence.deepest_frame(), cause, pin);
    finding.title = cause + " in " + finding.frame.function;
    finding.message = std::move(message);
    finding.output = trace.output;
    return finding;
}

}  // namespace mlassay
