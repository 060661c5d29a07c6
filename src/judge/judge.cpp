#include "judge/judge.h"

#include <fmt/format.h>

#include "base/text.h"
#include "judge/blame.h"
#include "judge/checks.h"
#include "judge/kinds.h"
#include "judge/setup.h"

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

/// The input could not be made. A failure in project code that a generator calls is still that code's bug.
bool is_in_generator(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.stage == Stage::generator && trace.frames.size() <= 1) return true;
    const Function* function = evidence.function_of(evidence.deepest_frame().place);
    return function != nullptr && function->marks.has_kind("generator") &&
           function->name != evidence.target.qualified_name;
}

bool lacks_variadic_arguments(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (evidence.target.is_network()) return false;  // learning has filled them
    if (trace.stage == Stage::constructor && evidence.raised("TypeError")) {
        const Function* constructor = trace.frames.empty() ? nullptr : evidence.function_of(trace.frames.back().place);
        return constructor != nullptr && constructor->is_variadic && constructor->marks.kinds.empty();
    }
    const Function* function = evidence.function_of(evidence.target.place());
    if (evidence.target.is_annotated() || evidence.was_answered || function == nullptr || !function->is_variadic)
        return false;
    // A world supplies the keys that it reads, and only what it hands on may be missing.
    if (evidence.target.has_world()) return evidence.raised("TypeError") && trace.library_file.empty();
    return !evidence.raised("NameError") && !evidence.raised("ImportError");
}

/// A method whose whole body is `raise NotImplementedError`, called by one that is tested on the base class.
bool calls_abstract_method(const Evidence& evidence) {
    const Function* raiser = evidence.function_of(evidence.deepest_frame().place);
    return evidence.raised("NotImplementedError") && evidence.trace.frames.size() > 1 && raiser != nullptr &&
           raiser->needs_instance() && raiser->branches.empty() &&
           raiser->owner == before_last_part(evidence.target.qualified_name);
}

bool is_own_refusal(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const Target& target = evidence.target;
    // A library's helper may do the asserting, as for a constructor of which one argument must be given.
    const bool is_asserted = !target.is_annotated() && trace.frames.size() == 1 && evidence.raised("AssertionError") &&
                             trace.reads_nothing && !evidence.was_answered;
    if (!trace.is_refusal() && !is_asserted) return false;
    if (evidence.was_answered || target.may_refuse()) return true;
    if (target.is_annotated()) return !trace.command_line.value_or("").empty();
    const Function* raiser = evidence.function_of(evidence.deepest_frame().place);
    if (raiser != nullptr && raiser->needs_instance() && has(raiser->mentions.references, "hasattr"))
        return true;  // "not fitted"
    // A default such as None may be there only to be refused.
    const Function* function = evidence.function_of(target.place());
    const bool refuses_default = trace.frames.size() == 1 && function != nullptr && !function->parameters.empty();
    const bool is_constructors = trace.stage == Stage::constructor && trace.frames.size() == 1 && raiser != nullptr &&
                                 !raiser->parameters.empty();
    return refuses_default || is_constructors || evidence.raised("SystemExit") ||
           evidence.raised("NotImplementedError");
}

Verdict judge_values(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    // A case that was put to a check is about that. Otherwise a NaN is the graver fault.
    if (trace.non_finite && trace.checks.made.empty()) return failure(non_finite_finding(evidence, *trace.non_finite));
    for (const Violation& violation : trace.checks.violations) {
        if (std::optional<Finding> finding = violation_finding(evidence, violation))
            return failure(std::move(*finding));
    }
    if (trace.non_finite) return failure(non_finite_finding(evidence, *trace.non_finite));
    return trace.broadcast ? failure(silent_broadcast_finding(evidence, *trace.broadcast)) : Verdict{};
}

/// It comes of the mode and the batch that mlassay chose, or of an input that a library turns down on purpose.
bool is_refusal_of_layer(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.exceptions.empty() || trace.stage != Stage::call) return false;
    const bool trains = trace.layer.is_training.value_or(false);
    const bool is_chosen = trains || evidence.target.is_network() || !trace.command_line.value_or("").empty();
    // PyTorch's norms check there that they have more than one value to take statistics of.
    if (is_chosen && trace.library_function.starts_with("_verify_")) return true;
    return evidence.target.is_network() && (evidence.raised("AssertionError") || (trains && trace.layer.batch == 1));
}

/// Code after a training loop may count on all its rounds. A framework's complaint about a tensor doesn't.
bool may_follow_from_cut(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const bool is_frameworks =
        evidence.raised("RuntimeError") || contains_any(trace.library_file, {"/torch/", "/tensorflow", "/keras/"});
    // In a function, a variable that a later round would have set is an `UnboundLocalError`.
    if (evidence.target.is_network() && trace.exception_class() == "NameError") return false;
    return trace.was_cut && (!is_frameworks || trace.reads_nothing || trace.involves_none);
}

Verdict judge_unmet(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (evidence.raised("NameError") && trace.frames.size() <= 1) {
        throw AnnotationError(trace.condition, fmt::format("`{}` raises {}: correct that name", trace.detail,
                                                           summary_of(trace.exceptions[0])));
    }
    // A NaN breaks most conditions, and its own line says more.
    if (trace.detail == "ensure" && trace.non_finite) return judge_values(evidence);
    if (trace.detail == "ensure") return failure(postcondition_finding(evidence));
    return {rejected, trace.exceptions.empty() ? "" : "it raises " + summary_of(trace.exceptions[0]), {}};
}

Verdict judge_failure(const Evidence& evidence, const Inquiry& inquiry) {
    const Trace& trace = evidence.trace;
    if (trace.exit_status == 0 && trace.stage != Stage::constructor && trace.stage != Stage::generator) return {};
    if (trace.declared) return {trace.stage == Stage::call ? refused : rejected, "it " + what_happened(evidence), {}};
    if (trace.had_outage && (!trace.is_in_handler || trace.is_refusal()))
        return {refused, "it passes the service's failure upward", {}};
    if (std::optional<OutsideCause> cause = trace.had_outage ? std::nullopt : outside_cause(evidence, inquiry))
        return {blocked, std::move(cause->reason), {}, cause->is_provisional};
    if (trace.stage == Stage::arguments || (trace.frames.empty() && trace.ending == Ending::out_of_memory)) {
        return {blocked, fmt::format("building its arguments {}: check its constraints", what_happened(evidence)), {}};
    }
    if (evidence.target.is_network() && trace.ending == Ending::out_of_memory)
        return {blocked, fmt::format("it {} at a size that was guessed: annotate it", what_happened(evidence)), {}};
    if (evidence.target.is_training_script() && trace.ending == Ending::out_of_memory)
        return {blocked, fmt::format("it {}: raise --memory", what_happened(evidence)), {}};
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
    if (lacks_variadic_arguments(evidence)) {
        return {blocked,
                fmt::format("it {} when its `*args` and `**kwargs` are empty: annotate them", what_happened(evidence)),
                {}};
    }
    if (calls_abstract_method(evidence)) {
        return {blocked,
                fmt::format("it {}, in a method left to subclasses: test it through a function that builds one",
                            what_happened(evidence)),
                {}};
    }
    // A client's way of passing the service's limit or policy upward.
    const bool is_clients_own =
        trace.has_unfinished_reply && !trace.involves_none && evidence.client_packages.contains(trace.called_package);
    if (is_clients_own || evidence.raised("LengthFinishReasonError") ||
        evidence.raised("ContentFilterFinishReasonError"))
        return {refused, "it " + what_happened(evidence), {}};
    if (is_own_refusal(evidence) || is_refusal_of_layer(evidence))
        return {refused, "it " + what_happened(evidence), {}};
    if (may_follow_from_cut(evidence))
        return {blocked,
                fmt::format("it {}, perhaps because its training was ended after two steps", what_happened(evidence)),
                {}};
    if (const std::optional<std::string> setup = missing_setup(evidence)) {
        return {
            blocked,
            fmt::format("it {}, but {}: test it through a function that sets it up", what_happened(evidence), *setup),
            {}};
    }
    return failure(crash_finding(evidence));
}

Verdict judge_ending(const Evidence& evidence, const Inquiry& inquiry) {
    switch (evidence.trace.ending) {
        case Ending::returned: return judge_values(evidence);
        case Ending::unmet: return judge_unmet(evidence);
        case Ending::invalid: return {rejected, evidence.trace.detail, {}};
        case Ending::timed_out: return failure(hang_finding(evidence));
        case Ending::out_of_time: return {ran_out, "", {}};
        case Ending::lost: return {blocked, evidence.trace.detail, {}};
        default: return judge_failure(evidence, inquiry);
    }
}

}  // namespace

Verdict judge(const Evidence& evidence, const Inquiry& inquiry) {
    Verdict verdict = judge_ending(evidence, inquiry);
    if (evidence.trace.rejection && (verdict.kind == passed || verdict.kind == refused))
        return failure(rejected_request_finding(evidence, *evidence.trace.rejection));
    const Check* variation = check_named(evidence.trace.checks.variation);
    if (variation == nullptr || verdict.kind != failed) return verdict;
    // Any other failure more likely says that the code has rules which the varied inputs break.
    const bool is_layout = variation->form == Check::Form::layout;
    if (verdict.finding.kind != (variation->form == Check::Form::values ? kNonFinite : kCrash).name)
        return {refused, "it " + what_happened(evidence), {}};
    name_variation(verdict.finding, variation->wording, is_layout ? variation->name : "", evidence);
    return verdict;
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
    if (const Outline* outline = evidence.index.outline(evidence.deepest_frame().place.file);
        outline != nullptr && outline->unreadable) {
        return fmt::format("it imports {}, which can't be read: {}", outline->unreadable->place.text(),
                           outline->unreadable->message);
    }
    if (const std::optional<OutsideCause> cause = outside_cause(evidence))
        return fmt::format("on import{}, {}", where, cause->reason);
    return fmt::format("its import {}: mend that, or have it reported with `an.module_test()`",
                       what_happened(evidence));
}

}  // namespace mlassay
