#include <fmt/format.h>

#include "judge/kinds.h"

namespace mlassay {
namespace {

Frame stuck_frame(const Evidence& evidence) {
    Frame frame = evidence.deepest_frame();
    const Outline* outline = evidence.index.outline(frame.place.file);
    if (outline == nullptr || frame.last_line <= frame.place.line) return frame;
    const LineRange seen{frame.place.line, frame.last_line};
    // Outer loops are listed before inner ones.
    for (const LineRange& loop : outline->loops) {
        if (loop.holds(seen.first) && loop.holds(seen.last)) frame.place.line = loop.first;
    }
    return frame;
}

}  // namespace

Finding hang_finding(const Evidence& evidence) {
    Finding finding = start_finding(evidence, kHang, stuck_frame(evidence), "", Pin::function);
    finding.title = "no return from " + finding.frame.function;
    finding.message = fmt::format("still running after the timeout of {:g} s", evidence.signature.timeout.value_or(0));
    return finding;
}

}  // namespace mlassay
