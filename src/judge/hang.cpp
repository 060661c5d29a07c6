#include <fmt/format.h>

#include "judge/kinds.h"

namespace mlassay {

constexpr Kind kHang{"hang", R"(hang (error)

On a valid input, a call ran for longer than its `an.timeout`.

The clock starts when the call does, after its arguments are built. Time during which other work
held the processors is not counted. The place is the deepest project frame that never returned:
its line, or the head of its loop where the line kept changing.

    @an.args(gamma=an.froms([0.5, 1.0]))
    @an.timeout(1)
    def epochs_until_small(gamma):
        rate, epochs = 1.0, 0
        while rate > 1e-3:    # never ends for gamma=1.0
            rate, epochs = rate * gamma, epochs + 1
        return epochs

What to do
  * If the call never ends, refuse the input or bound the loop.
  * If it is only slow, raise the timeout or narrow the annotation.

Without `an.timeout`, a case is stopped after --case-time seconds, and that is no finding.
A target whose cases keep being stopped is given up, and the report says so.
)"};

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
    Finding finding = start_finding(evidence, kHang.name, stuck_frame(evidence), "", Pin::function);
    finding.title = "no return from " + finding.frame.function;
    finding.message = fmt::format("still running after the timeout of {:g} s", evidence.signature.timeout.value_or(0));
    return finding;
}

}  // namespace mlassay
