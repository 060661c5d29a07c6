#include "examine/stops.h"

#include <fmt/format.h>

#include "base/text.h"
#include "judge/evidence.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostCallersSearched = 20;

void note_frames(const Trace& trace, const std::string& text, std::map<Place, std::string>& stops) {
    for (const Frame& frame : trace.frames) stops.try_emplace(frame.place, text);
}

std::string stop_of(const Verdict& verdict, const Trace& trace) {
    const std::string place = trace.last_place().text();
    if (verdict.kind == Verdict::Kind::failed) return fmt::format("cases fail at {}: mend that first", place);
    if (verdict.kind == Verdict::Kind::refused)
        return verdict.reason + ", which looks deliberate: annotate it with inputs that it accepts, or give --fixture";
    if (verdict.kind == Verdict::Kind::ran_out)
        return fmt::format("cases run out of time at {}: raise --case-time", place);
    return fmt::format("cases stop at {}: {}", place, verdict.reason);
}

}  // namespace

void note_stops(const Evaluation& evaluation, std::map<Place, std::string>& stops) {
    const Trace& trace = evaluation.trace;
    if (!trace.frames.empty() && evaluation.verdict.kind != Verdict::Kind::passed)
        note_frames(trace, stop_of(evaluation.verdict, trace), stops);
    for (const Caught& caught : trace.caught) {
        note_frames(
            caught.failure,
            fmt::format("cases fail at {} ({}), which the handler at line {} hides: mend that, or give --fixture",
                        caught.failure.last_place().text(), summary_of(caught.failure.exceptions.at(0)),
                        caught.handler.line),
            stops);
    }
}

void Stops::add(const TargetOutcome& outcome) {
    stops_.insert(outcome.result.sightings.stops.begin(), outcome.result.sightings.stops.end());
    covered_.insert(outcome.covered.begin(), outcome.covered.end());
    uncovered_.insert(outcome.uncovered.begin(), outcome.uncovered.end());
}

std::string Stops::within(const Outline& file, const Function& function, LineRange lines) const {
    std::pair<int, std::string> nearest;
    for (const auto& [place, text] : stops_) {
        if (place.file == file.file && place.line <= lines.last && file.function_at(place.line) == &function)
            nearest = {place.line, text};
    }
    std::set<int> decided;
    for (const int number : function.branches) {
        if (covered_.contains({file.file, number})) decided.insert(file.branch_places.at(number).lines.first);
    }
    for (const int number : function.branches) {
        const auto missed = uncovered_.find({file.file, number});
        if (missed == uncovered_.end() || covered_.contains(missed->first)) continue;
        const auto& [place, outcome, reason] = missed->second;
        if (place.line <= nearest.first || place.line > lines.first || !decided.contains(place.line)) continue;
        nearest = {place.line, fmt::format("no case takes the branch `{}` at {} ({}): annotate what decides it, or "
                                           "raise --cases",
                                           outcome, place.text(), reason)};
    }
    return nearest.second;
}

std::string Stops::before(const Outline& file, LineRange lines) const {
    std::vector<std::pair<const Outline*, LineRange>> pending{{&file, lines}};
    std::set<const Function*> seen;
    for (std::size_t next = 0; next < std::min(pending.size(), kMostCallersSearched); ++next) {
        const auto [outline, range] = pending[next];
        const Function* function = outline->function_at(range.first);
        if (function == nullptr || !seen.insert(function).second) continue;
        // What fails within a caller's own call of it may come long after the line that is asked about.
        const LineRange earlier = next == 0 ? range : LineRange{range.first, range.first - 1};
        if (std::string stop = within(*outline, *function, earlier); !stop.empty()) return stop;
        const std::string name = last_part(function->name);
        for (const auto& [path, other] : index_.outlines()) {
            if (is_notebook(outline->file) && &other != outline) continue;  // nothing imports one
            for (const Call& call : other.calls) {
                if (call.callee.text().ends_with(name) && last_part(call.callee) == name)
                    pending.emplace_back(&other, call.lines);
            }
        }
    }
    return "";
}

}  // namespace mlassay
