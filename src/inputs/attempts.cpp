#include "inputs/attempts.h"

#include <fmt/format.h>

#include "base/text.h"
#include "inputs/constraints.h"
#include "inputs/observation.h"

namespace mlassay {
namespace {

bool lacks_own_attribute(const Trace& trace, const Target& target) {
    return trace.missing_name && trace.missing_name->owner == last_part(before_last_part(target.qualified_name));
}

bool is_slip(const Trace& trace, const Target& target) {
    return trace.exception_class() == "NameError" || lacks_own_attribute(trace, target) || trace.calls_module ||
           (trace.missing_name && trace.missing_name->is_of_module);
}

Outcome::Kind kind_of(const Evaluation& evaluation, const Target& target) {
    using enum Outcome::Kind;
    const Trace& trace = evaluation.trace;
    const Verdict& verdict = evaluation.verdict;
    if (verdict.kind == Verdict::Kind::passed || verdict.finding.kind == kSilentBroadcast.name) return passed;
    if (trace.layer.is_too_large) return too_large;
    if (trace.ending == Ending::out_of_time || trace.ending == Ending::lost || !trace.missing_package.empty())
        return hopeless;
    if (verdict.kind == Verdict::Kind::failed && is_slip(trace, target)) return slip;
    if (trace.stage != Stage::call) return not_built;
    if (verdict.finding.kind == kNonFinite.name) return not_finite;
    // The forward pass took the shapes, and the search will report what came after it.
    if ((verdict.kind == Verdict::Kind::failed && kind_named(verdict.finding.kind).follows_call) ||
        trace.layer.reached_backward)
        return passed;
    return verdict.kind == Verdict::Kind::refused ? refused : failed;
}

Outcome read_outcome(const Evaluation& evaluation, const Target& target) {
    const Trace& trace = evaluation.trace;
    Outcome outcome{
        .kind = kind_of(evaluation, target),
        .message = trace.exceptions.empty() ? evaluation.verdict.reason + evaluation.verdict.finding.title
                                            : trace.exceptions[0].classes[0] + ": " + trace.exceptions[0].message,
        .exception = std::string(trace.exception_class()),
        .missing_attribute = trace.missing_name && lacks_own_attribute(trace, target) ? trace.missing_name->name : "",
        .broadcasts = trace.broadcast.has_value(),
        .lacks_script = trace.lacks_main_block,
        .facts = trace.layer};
    outcome.facts.has_receiver_failed = trace.stage == Stage::constructor;
    if (trace.ending == Ending::out_of_time) outcome.message = "it ran past --case-time";
    for (const Exception& exception : trace.exceptions) outcome.messages.push_back(exception.message);
    for (const Frame& frame : trace.frames) outcome.stack.push_back(frame.place);
    return outcome;
}

}  // namespace

Case ordinary_case(const DomainPtr& domain) {
    Case ordinary{{{"", domain, simplest(*domain)}}, 0};
    std::int64_t seed = 0;
    for (const Site& site : sites_of(ordinary)) {
        const auto* ints = site.domain->as<Ints>();
        if (ints != nullptr && ints->is_seed) value_at(ordinary, site).atom = seed++;
    }
    return ordinary;
}

void Attempts::start_clock(Moment deadline) {
    deadline_ = deadline;
    end_of_patience_ = after_seconds(subject_.workspace().settings().case_time);
}

Outcome Attempts::run(const Example& example, Manner manner, const AnswerSource& answers) {
    const auto is_late = [&] { return !will_be_tested_ && Clock::now() >= std::min(deadline_, subject_.end_of_run()); };
    was_cut_short_ |= is_late();
    if (is_late()) return {Outcome::Kind::hopeless, "its share of --time ran out"};
    if (!will_be_tested_ && Clock::now() >= end_of_patience_)
        return {Outcome::Kind::hopeless, "the guesses took all of --case-time"};
    NetworkInputs inputs = inputs_of({example});
    if (manner.trains) inputs.training = {1, 1};
    DomainPtr domain;
    try {
        domain = subject_.assume(inputs).domain;
    } catch (const AnnotationError& error) {
        return {Outcome::Kind::not_built, error.problem().message};
    }
    const Evaluation evaluation = subject_.run(
        ordinary_case(domain), {.deadline = will_be_tested_ ? subject_.end_of_grace() : subject_.end_of_run(),
                                .answers = answers,
                                .device = manner.has_values ? Device::usual : Device::shapes,
                                .learning = Learning{manner.only_builds ? 1 : kMostWeights, manner.records}});
    // What it would learn from cases that the clock ended would be wrong.
    if (will_be_tested_ && Clock::now() >= subject_.end_of_grace())
        throw OutOfTime("its share of --time ran out: raise --time");
    Outcome outcome = read_outcome(evaluation, subject_.target());
    was_cut_short_ |= outcome.kind == Outcome::Kind::hopeless && is_late();
    will_be_tested_ |= outcome.passed();
    return outcome;
}

Attempt Attempts::remembering() {
    return [this](const Example& example, Manner manner) {
        const std::string key = fmt::format("{:d}{:d}{:d}{:d}{}", manner.trains, manner.has_values, manner.only_builds,
                                            manner.records, to_text(example));
        if (const auto known = known_.find(key); known != known_.end()) return known->second;
        Outcome outcome = run(example, manner);
        if (outcome.kind != Outcome::Kind::hopeless) known_.emplace(key, outcome);
        return outcome;
    };
}

}  // namespace mlassay
