#include "judge/evidence.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/python_text.h"
#include "base/text.h"
#include "judge/assess.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostCallers = 5;

/// How many of the function's earlier lines read the same as this one.
int twins_before(const Evidence& evidence, const Place& place) {
    const Function* function = evidence.function_of(place);
    const std::vector<std::string>& lines = evidence.source.lines_of(evidence.index.root() / place.file);
    if (place.line < 1 || static_cast<std::size_t>(place.line) > lines.size()) return 0;
    const auto code_at = [&](int line) { return without_comment(lines[static_cast<std::size_t>(line - 1)]); };
    const std::string own = code_at(place.line);
    int twins = 0;
    for (int line = function != nullptr ? function->lines.first : 1; line < place.line; ++line)
        twins += code_at(line) == own && evidence.function_of({place.file, line}) == function ? 1 : 0;
    return twins;
}

}  // namespace

Frame Evidence::deepest_frame() const {
    return trace.frames.empty() ? Frame{target.place(), target.qualified_name} : trace.frames.back();
}

std::string Evidence::source_line(const Place& place) const {
    const std::vector<std::string>& lines = source.lines_of(index.root() / place.file);
    const auto at = static_cast<std::size_t>(place.line - 1);
    return at < lines.size() ? encode_utf8(decode_utf8(lines[at])) : "";
}

const Function* Evidence::function_of(const Place& place) const {
    const Outline* outline = index.outline(place.file);
    return outline != nullptr ? outline->function_at(place.line) : nullptr;
}

std::string Evidence::function_at(const Frame& frame) const {
    const Function* function = function_of(frame.place);
    return function != nullptr ? function->name : frame.function;
}

bool Evidence::raised(std::string_view class_name) const {
    return !trace.exceptions.empty() && has(trace.exceptions[0].classes, class_name);
}

Finding start_finding(const Evidence& evidence, const FindingKind& kind, const Frame& frame, std::string_view cause,
                      Pin pin) {
    Finding finding{.kind = std::string(kind.name),
                    .target = evidence.target.name,
                    .frame = frame,
                    .source_line = evidence.source_line(frame.place)};
    assess(finding, {});
    finding.frame.function = evidence.function_at(frame);
    std::string identity = fmt::format("{}\n{}\n{}\n{}", kind.name, frame.place.file, finding.frame.function, cause);
    if (pin == Pin::line)
        identity += fmt::format("\n{}\n{}", without_comment(finding.source_line), twins_before(evidence, frame.place));
    finding.id = fmt::format("{:016x}", hash_text(identity)).substr(0, 8);

    const std::vector<Frame>& frames = evidence.trace.frames;
    for (auto caller = frames.rbegin(); caller != frames.rend() && finding.callers.size() < kMostCallers; ++caller) {
        const auto is_here = [&](const Frame& other) { return other.place == caller->place; };
        if (caller == frames.rbegin() || is_here(frame) || std::ranges::any_of(finding.callers, is_here)) continue;
        finding.callers.push_back({caller->place, evidence.function_at(*caller)});
    }
    return finding;
}

std::string summary_of(const Exception& exception) {
    constexpr std::size_t kLongest = 200;
    const std::string first_line = split(trim(exception.message), '\n')[0];
    return first_line.empty() ? exception.classes[0] : exception.classes[0] + ": " + abbreviate(first_line, kLongest);
}

}  // namespace mlassay
