#include "judge/judge.h"

#include <fmt/format.h>

#include "base/text.h"
#include "judge/blame.h"
#include "judge/kinds.h"

namespace mlassay {
namespace {

using enum Verdict::Kind;

Verdict failure(Finding finding) { return {failed, "", std::move(finding)}; }

std::string what_happened(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const std::string where = trace.frames.empty() ? "" : " at " + trace.frames.back().place.text();
    if (trace.exit_status) return fmt::format("exits with status {}{}", *trace.exit_status, where);
    if (trace.ending == Ending::signalled) return fmt::format("dies of {}{}", trace.detail, where);
    if (trace.ending == Ending::out_of_memory)
        return fmt::format("grows past {} MB (--memory){}", evidence.memory_megabytes, where);
    return trace.exceptions.empty() ? "fails" : fmt::format("fails{} ({})", where, summary_of(trace.exceptions[0]));
}

const Function* function_of(const Evidence& evidence, const Frame& frame) {
    const Outline* outline = evidence.index.outline(frame.place.file);
    return outline != nullptr ? outline->function_at(frame.place.line) : nullptr;
}

/// The input could not be made. A failure in project code that a generator calls is still that code's bug.
bool is_in_generator(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.stage == Stage::generator && trace.frames.size() <= 1) return true;
    const Function* function = function_of(evidence, evidence.deepest_frame());
    return function != nullptr && function->marks.has_kind("generator") &&
           function->name != evidence.target.qualified_name;
}

bool is_own_refusal(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const Target& target = evidence.target;
    if (!trace.deliberate && !trace.exit_status) return false;
    if (evidence.was_answered || !target.inferred.empty() || !target.inferred_for_constructor.empty()) return true;
    if (target.annotated) return false;
    // Nobody has said that this function may be called like this, or this method on a new instance.
    const bool is_own_raise = trace.frames.size() == 1 && !evidence.raised("AssertionError");
    return is_own_raise || trace.exit_status || evidence.signature.runs_code || evidence.raised("NotImplementedError");
}

/// An unannotated method of a new instance may rely on what another method, such as `fit`, or a subclass sets.
std::optional<std::string> missing_setup(const Evidence& evidence) {
    const Outline* outline = evidence.index.outline(evidence.target.module.file);
    const Function* method = outline != nullptr ? outline->function(evidence.target.qualified_name) : nullptr;
    if (evidence.target.annotated || method == nullptr || !method->needs_instance() ||
        evidence.trace.stage != Stage::call)
        return std::nullopt;
    for (const Symbol& type : evidence.index.lineage({outline, nullptr, outline->class_named(method->owner)})) {
        for (const Frame& frame : evidence.trace.frames) {
            const Function* function = function_of(evidence, frame);
            if (function == nullptr) continue;
            for (const std::string& attribute : type.type->late_attributes) {
                const auto reads = [&](const std::string& name) { return is_within(name, "self." + attribute); };
                if (!evidence.raised("NameError") && std::ranges::any_of(function->mentions.references, reads)) {
                    return fmt::format(
                        "on a new instance it {}, and another method sets `self.{}`: test it through a function that "
                        "calls both",
                        what_happened(evidence), attribute);
                }
            }
        }
    }
    return std::nullopt;
}

Verdict judge_unmet(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.detail == "ensure") return failure(postcondition_finding(evidence));
    return {rejected, trace.exceptions.empty() ? "" : "it raises " + summary_of(trace.exceptions[0]), {}};
}

Verdict judge_failure(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.exit_status == 0 && trace.stage != Stage::constructor && trace.stage != Stage::generator) return {};
    if (trace.declared) return {trace.stage == Stage::call ? refused : rejected, "it " + what_happened(evidence), {}};
    if (std::optional<std::string> cause = outside_cause(evidence)) return {blocked, std::move(*cause), {}};
    if (trace.stage == Stage::arguments || (trace.frames.empty() && trace.ending == Ending::out_of_memory)) {
        return {blocked, fmt::format("building its arguments {}: check its constraints", what_happened(evidence)), {}};
    }
    if (trace.frames.empty() && trace.library_file.empty() && evidence.raised("TypeError")) {
        return {blocked,
                fmt::format("it can't be called that way ({}): make its annotations match its parameters",
                            summary_of(trace.exceptions[0])),
                {}};
    }
    if (trace.frames.empty() && trace.stage == Stage::constructor) {
        return {blocked,
                fmt::format("constructing its class {}: add `@an.cc_example([...])`", what_happened(evidence)),
                {}};
    }
    if (is_in_generator(evidence))
        return {
            blocked, fmt::format("a generator {}: mend it, or narrow its annotations", what_happened(evidence)), {}};
    if (is_own_refusal(evidence)) return {refused, "it " + what_happened(evidence), {}};
    if (std::optional<std::string> reason = missing_setup(evidence)) return {blocked, std::move(*reason), {}};
    return failure(crash_finding(evidence));
}

}  // namespace

Verdict judge(const Evidence& evidence) {
    switch (evidence.trace.ending) {
        case Ending::returned: return {};
        case Ending::unmet: return judge_unmet(evidence);
        case Ending::invalid: return {rejected, "an array's shape is negative, or has over 2^28 elements", {}};
        case Ending::timed_out: return failure(hang_finding(evidence));
        case Ending::out_of_time: return {ran_out, "", {}};
        case Ending::lost: return {blocked, evidence.trace.detail, {}};
        default: return judge_failure(evidence);
    }
}

std::string import_failure_reason(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.ending == Ending::lost) return trace.detail;
    const std::string where = trace.frames.empty() ? "" : " at " + trace.frames.back().place.text();
    if (trace.ending == Ending::out_of_time) {
        return fmt::format(
            "its import was still running{} when time ran out: put that work under `if __name__ == \"__main__\"`, or "
            "raise --case-time",
            where);
    }
    if (const std::optional<std::string> cause = outside_cause(evidence))
        return fmt::format("on import{}, {}", where, *cause);
    return fmt::format("its import {}: mend that, or have it reported with `an.module_test()`",
                       what_happened(evidence));
}

}  // namespace mlassay
