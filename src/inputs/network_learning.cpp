#include "inputs/network_learning.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "inputs/annotation_text.h"
#include "inputs/constraints.h"
#include "inputs/network_caller.h"
#include "model/stored_case.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

std::string advice_after(const Tried& furthest, const Clues& clues) {
    constexpr std::size_t kLongest = 160;
    const NetworkInputs inputs = inputs_of({furthest.example});
    const std::vector<std::string> call = annotations_of_call(inputs);
    const std::vector<std::string> constructor = annotations_of_constructor(inputs);
    const std::string where = furthest.outcome.stack.empty() ? "" : " at " + furthest.outcome.place().text();
    const std::string reason = fmt::format("no inferred input passes ({}{})",
                                           abbreviate(split(trim(furthest.outcome.message), '\n')[0], kLongest), where);
    if (clues.family == "sklearn") return reason + ": annotate a function that fits and calls it";
    return fmt::format("{}: annotate it{}{}", reason,
                       call.empty() ? "" : fmt::format(", starting from `{}`", fmt::join(call, " ")),
                       constructor.empty() ? "" : fmt::format(", and its constructor from `{}`", constructor[0]));
}

Field::Source source_of(const Start& start) {
    // Values that always give NaN more likely break a rule of the data, such as being a covariance.
    if (start.tried.outcome.kind == Outcome::Kind::not_finite) return Field::Source::guessed;
    return start.is_as_seen && !start.tried.outcome.passed() ? Field::Source::observed : Field::Source::media;
}

}  // namespace

NetworkInputs learn_inputs(Subject& subject, double share) {
    const bool calls_service = !subject.target().service_calls.empty();
    Clues clues = read_clues(subject.ask(as_message(CluesRequest{})));
    if (clues.name.empty()) throw Untestable("its source could not be read as it runs: annotate its inputs");
    Attempts attempts(subject);
    Attempt attempt = calls_service ? attempt_with_answers(subject.target(), attempts) : attempts.remembering();
    attempts.start_clock(kNever);
    const Start start =
        calls_service ? start_of_caller(subject.target(), clues, attempt) : find_start(subject, clues, attempts, share);
    if (!start.is_testable && start.tried.outcome.lacks_script && !subject.import_failure().empty())
        throw ImportFailure(subject.import_failure(), false);
    if (!start.is_testable && start.tried.outcome.lacks_script && is_notebook(subject.target().module.file)) {
        throw ImportFailure(fmt::format("{} at {}, since the cell that sets that did not run here",
                                        start.tried.outcome.message, start.tried.outcome.place().text()),
                            false);
    }
    if (!start.is_testable && !calls_service) throw Untestable(advice_after(start.tried, clues));
    if (!start.is_testable) {  // it runs on the scan's stubs, as any other caller does
        subject.assume({});
        return {};
    }
    const bool passes = start.tried.outcome.passed();
    const Widened widened = passes ? widen(start.tried, start.is_inner, clues, attempt) : Widened{start.tried.example};
    NetworkInputs inputs = inputs_of(widened, source_of(start));
    inputs.origin = start.origin;
    inputs.is_inner = start.is_inner;
    inputs.is_large = start.tried.outcome.is_slow();
    inputs.is_compiled = clues.family == "flax";
    for (const NetworkInputs& change : single_changes_of(widened))
        inputs.first_cases.push_back(store_case(ordinary_case(subject.assume(change).domain)));
    subject.assume(inputs);
    return inputs;
}

std::vector<std::string> gaps_of(const NetworkInputs& inputs) {
    std::vector<std::string> gaps;
    if (inputs.has_modes && inputs.training.max == 0) {
        gaps.push_back(
            inputs.needed_to_train.empty()
                ? "training mode is untested, since its code refuses to train on these inputs"
                : fmt::format("training mode is untested, since it needs `{}`: annotate that", inputs.needed_to_train));
    }
    if (!inputs.left_out.empty())
        gaps.push_back(
            fmt::format("untested, since no inferred input passes with it: `{}`", fmt::join(inputs.left_out, "`, `")));
    return gaps;
}

}  // namespace mlassay
