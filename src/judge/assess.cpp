#include "judge/assess.h"

#include <algorithm>
#include <array>

#include "judge/kinds/table.h"

namespace mlassay {
namespace {

struct Ceiling {
    Doubt doubt;
    Severity at_most;
    std::string_view caveat;  // for the report, where nothing else there shows the doubt
};

constexpr std::array kCeilings{
    // It depends on a value that mlassay inferred, and that the user did not declare valid.
    Ceiling{Doubt::inferred_value, Severity::warning},
    // Some argument's type is a guess, and no case passed, so the guess may be what is wrong.
    Ceiling{Doubt::no_guess_passed, Severity::warning},
    // It is a network's, all of whose shapes were inferred, and another shape might have avoided it.
    Ceiling{Doubt::inferred_shapes, Severity::warning},
    // It came after a training loop that mlassay ended early.
    Ceiling{Doubt::short_training, Severity::warning},
    // A local model answered in the service's place.
    Ceiling{Doubt::stand_in_answers, Severity::warning},
    // The measured recall is too low, but its confidence interval reaches the limit.
    Ceiling{Doubt::few_inputs, Severity::warning},
    // It depends on guessed values and on nothing else, so the guess is more likely wrong than the code.
    Ceiling{Doubt::only_a_guess, Severity::note},
    // Each option and size works alone, and nothing says that they are meant to go together.
    Ceiling{Doubt::several_changes, Severity::note,
            "it takes a combination of options or sizes that the project was not seen to use"},
    // It takes half precision, another device or another layout.
    Ceiling{Doubt::not_run_that_way, Severity::note, "nothing in the project shows that it is run that way"},
    // Stubs or typed lines took part, and varying them showed neither that they are the cause nor that they are not.
    Ceiling{Doubt::made_up_values, Severity::note,
            "the run had made-up values, and mlassay could not rule them out as the cause"},
    // The cases that could have cleared the program were not run.
    Ceiling{Doubt::no_time_to_tell, Severity::note,
            "the time ran out before mlassay could tell whether the program is at fault: raise --time"},
    // The measured shares are not significantly past a half.
    Ceiling{Doubt::may_be_chance, Severity::note},
    // It follows from the vocabulary alone.
    Ceiling{Doubt::not_seen_on_input, Severity::note},
    // Many agents are meant to run until the model is done.
    Ceiling{Doubt::no_limit_meant, Severity::note},
    Ceiling{
        Doubt::stand_in_disagrees, Severity::note,
        "on this task the stand-in agrees with the service in fewer than 9 of 10 cases: confirm with --answers live"},
    Ceiling{Doubt::condition_works, Severity::note, "the condition as a whole takes enough of its inputs"},
};

}  // namespace

void assess(Finding& finding, const std::vector<Doubt>& doubts) {
    // The graver a severity, the smaller it compares.
    finding.severity = std::max(finding.severity, kind_named(finding.kind).severity);
    for (const Ceiling& ceiling : kCeilings) {
        if (std::ranges::find(doubts, ceiling.doubt) == doubts.end()) continue;
        finding.severity = std::max(finding.severity, ceiling.at_most);
        if (finding.caveat.empty()) finding.caveat = ceiling.caveat;
    }
}

}  // namespace mlassay
