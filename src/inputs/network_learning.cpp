#include "inputs/network_learning.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "inputs/guesses.h"
#include "inputs/learner.h"
#include "inputs/network_caller.h"
#include "model/constraint.h"

namespace mlassay {
namespace {

using Kind = GuessResult::Kind;

bool is_undefined(const Evaluation& evaluation, const Target& target) {
    const std::optional<MissingName>& missing = evaluation.trace.missing_name;
    const bool is_own_attribute =
        missing && (missing->is_of_module || missing->owner == last_part(before_last_part(target.qualified_name)));
    return evaluation.trace.exception_class() == "NameError" || is_own_attribute;
}

Kind kind_of(const Evaluation& evaluation, const Target& target) {
    const Trace& trace = evaluation.trace;
    const Verdict& verdict = evaluation.verdict;
    if (verdict.kind == Verdict::Kind::passed) return Kind::passed;
    if (trace.ending == Ending::out_of_time || trace.ending == Ending::lost || !trace.missing_package.empty())
        return Kind::hopeless;
    if (verdict.kind == Verdict::Kind::failed && is_undefined(evaluation, target)) return Kind::undefined;
    if (trace.stage != Stage::call) return Kind::not_built;
    if (verdict.finding.kind == kNonFinite.name) return Kind::not_finite;
    // The forward pass took the shapes, and the search will report what came after it.
    if ((verdict.kind == Verdict::Kind::failed && kind_named(verdict.finding.kind).follows_call) ||
        trace.layer.reached_backward)
        return Kind::passed;
    return verdict.kind == Verdict::Kind::refused ? Kind::refused : Kind::failed;
}

GuessResult result_of(Kind kind, std::string message, const Trace& trace) {
    GuessResult result{.kind = kind,
                       .message = std::move(message),
                       .exception = std::string(trace.exception_class()),
                       .place = trace.frames.empty() ? Place{} : trace.frames.back().place,
                       .progress = trace.layer.progress,
                       .weights = trace.layer.weights,
                       .has_modes = trace.layer.is_training.has_value()};
    if (const auto& layers = trace.layer.first_layers; !layers.empty())
        result.first_layer = GuessResult::FirstLayer{layers[0].first, layers[0].second};
    return result;
}

bool is_testable(Kind kind) { return kind == Kind::passed || kind == Kind::undefined || kind == Kind::not_finite; }

/// The simplest case, but with a seed for each tensor: were they equal, `log(p / q)` would pass on negative values.
Case ordinary_case(const DomainPtr& domain) {
    Case ordinary{{{"", domain, simplest(*domain)}}, 0};
    std::int64_t seed = 0;
    for (const Site& site : sites_of(ordinary)) {
        const auto* ints = site.domain->as<Ints>();
        if (ints != nullptr && ints->is_seed) value_at(ordinary, site).atom = seed++;
    }
    return ordinary;
}

std::string as_python(const Json& constraint) {
    const std::string kind = constraint.at("kind");
    if (kind == "froms") return fmt::format("an.froms([{}])", parse_constant(constraint.at("elements").at(0)).text);
    if (kind == "lists")
        return fmt::format("an.lists({0}, min_len={1}, max_len={1})", as_python(constraint.at("element")),
                           to_text(constraint.at("min_len")));
    const std::string dtype = constraint.at("dtype") == "float32" ? "" : ", dtype=" + to_text(constraint.at("dtype"));
    const std::string range = contains(dtype, "bool") ? ""
                                                      : fmt::format(", min={}, max={}", to_text(constraint.at("min")),
                                                                    to_text(constraint.at("max")));
    return fmt::format("an.tensors({}{}{})", to_text(constraint.at("shape")), dtype, range);
}

std::vector<std::string> as_arguments(const Inferences& inferences) {
    std::vector<std::string> arguments;
    for (const auto& [name, inference] : inferences) arguments.push_back(name + "=" + as_python(inference.constraint));
    return arguments.empty() ? arguments : std::vector{fmt::format("@an.args({})", fmt::join(arguments, ", "))};
}

}  // namespace

NetworkInputs learn_inputs(Subject& subject, const Target& target, const Settings& settings, Moment deadline) {
    const bool calls_service = !target.service_calls.empty();
    if (!calls_service && member(subject.clues(), "framework").is_null())
        throw Untestable("it imports no framework as it runs: annotate its inputs");
    Moment end_of_patience = after_seconds(settings.case_time);
    // Running out of time may skip a network, but must not narrow the bounds of one that is tested. So the deadlines
    // no longer apply once a guess is good enough to test it with.
    bool will_be_tested = false;
    const auto end_of_case = [&] { return will_be_tested ? kNever : subject.end_of_run(); };
    const auto attempt = [&](const NetworkInputs& inputs, const AnswerSource& answers = simplest) -> GuessResult {
        if (!will_be_tested && Clock::now() >= deadline) return {Kind::hopeless, "its share of --time ran out"};
        if (!will_be_tested && Clock::now() >= end_of_patience)
            return {Kind::hopeless, "the guesses took all of --case-time"};
        const DomainPtr domain = subject.assume(inputs).domain;
        const Evaluation evaluation =
            subject.run(ordinary_case(domain), {.deadline = end_of_case(), .answers = answers, .is_learning = true});
        const Trace& trace = evaluation.trace;
        std::string message = trace.exceptions.empty()
                                  ? evaluation.verdict.reason + evaluation.verdict.finding.title
                                  : trace.exceptions[0].classes[0] + ": " + trace.exceptions[0].message;
        if (trace.ending == Ending::out_of_time)
            message =
                !will_be_tested && Clock::now() >= deadline ? "its share of --time ran out" : "it ran past --case-time";
        const Kind kind = kind_of(evaluation, target);
        will_be_tested |= is_testable(kind);
        return result_of(kind, std::move(message), trace);
    };
    const auto observe = [&] {
        Json observed = subject.study(as_message(UsageRequest{kUsualBatch}), end_of_case());
        end_of_patience = after_seconds(settings.case_time);
        return observed;
    };
    const BestGuess learning = calls_service ? learn_with_answers(target, subject.clues(), attempt, observe)
                                             : learn(subject.clues(), attempt, observe);
    if (!learning.unknown.empty()) {
        const auto is_it = [&](const Json& parameter) { return parameter.at("name") == learning.unknown; };
        const bool is_constructors = std::ranges::any_of(subject.clues().at("constructor"), is_it);
        throw Untestable(missing_annotation_advice(learning.unknown,
                                                   is_constructors ? before_last_part(target.qualified_name) : ""));
    }
    if (!is_testable(learning.best.kind)) {
        constexpr std::size_t kLongest = 160;
        const std::vector<std::string> constructor = annotations_of_constructor(learning.inputs);
        throw Untestable(
            fmt::format("no inferred input passes ({}): annotate it, starting from `{}`{}",
                        abbreviate(split(trim(learning.best.message), '\n')[0], kLongest),
                        fmt::join(as_arguments(learning.inputs.call), " "),
                        constructor.empty() ? "" : fmt::format(", and its constructor from `{}`", constructor[0])));
    }
    subject.assume(learning.inputs);
    return learning.inputs;
}

std::string untested_mode(const NetworkInputs& inputs) {
    if (!inputs.has_modes || inputs.training.max > 0) return "";
    if (inputs.needed_to_train.empty())
        return "training mode is untested, since its code refuses to train on these inputs";
    return fmt::format("training mode is untested, since it needs `{}`: annotate that", inputs.needed_to_train);
}

std::vector<std::string> annotations_of_call(const NetworkInputs& inputs) {
    std::vector<std::string> lines = as_arguments(inputs.call);
    std::vector<std::string> bounds;
    bounds.reserve(inputs.axes.size());
    for (const auto& [name, range] : inputs.axes)
        bounds.push_back(fmt::format("{}=an.ints({}, {})", name, range.min, range.max));
    if (!bounds.empty()) lines.push_back(fmt::format("@an.dims({})", fmt::join(bounds, ", ")));
    if (inputs.training.max == 0 && inputs.has_modes) lines.emplace_back("@an.require(lambda training: not training)");
    return lines;
}

std::vector<std::string> annotations_of_constructor(const NetworkInputs& inputs) {
    return as_arguments(inputs.constructor);
}

}  // namespace mlassay
