#include "judge/blame.h"

#include <gmock/gmock.h>

#include <cerrno>

#include "base/text.h"
#include "judge_fixture.h"

namespace mlassay {
namespace {

using Lacking = Obstacle::Kind;

Obstacle lacking(Lacking kind, const std::string& name = "THING", int line = 3) {
    return {kind, name, name, {{failing_line().file, line}}};
}

Trace after(Obstacle obstacle, Trace trace) {
    trace.obstacles.push_back(std::move(obstacle));
    trace.ran_watched_line = true;
    return trace;
}

/// What the run with the placeholder does.
enum class Then : std::uint8_t {
    fails_alike,
    passes_the_line,
    passes_elsewhere,
    fails_earlier,
    fails_otherwise,
    lacks_it_again
};

Trace ending(Then then, Trace failure) {
    if (then == Then::lacks_it_again) return failure;
    failure.obstacles.clear();
    if (then == Then::fails_earlier) {
        failure.frames[0].place.line = 4;
        failure.ran_watched_line = false;
    }
    if (then == Then::fails_otherwise) failure.exceptions[0].classes = {"TypeError"};
    if (then != Then::passes_the_line && then != Then::passes_elsewhere) return failure;
    return {.ran_watched_line = then == Then::passes_the_line};
}

enum class Fault : std::uint8_t { programs, machines, machines_until_refuted };

Fault fault_of(const std::optional<OutsideCause>& cause) {
    if (!cause) return Fault::programs;
    return cause->is_provisional ? Fault::machines_until_refuted : Fault::machines;
}

TEST(Blame, FollowsWhatTheExperimentShows) {
    struct Example {
        std::string_view name;
        Trace failure;
        Then then;
        Fault fault;
    };
    const Obstacle variable = lacking(Lacking::variable);
    const Obstacle file = lacking(Lacking::file);
    const Obstacle listing = lacking(Lacking::listing);
    const Trace no_item = changed(raising({"IndexError"}), [](Trace& trace) { trace.reads_nothing = true; });
    const Trace of_parser =
        changed(raising({"NoSectionError"}), [](Trace& trace) { trace.library_file = "parser.py"; });
    const std::vector<Example> examples{
        {"a None that stays", after(variable, on_none()), Then::fails_alike, Fault::programs},
        {"a None that goes", after(variable, on_none()), Then::passes_the_line, Fault::machines_until_refuted},
        {"a raise that stays", after(variable, own_raise()), Then::fails_alike, Fault::programs},
        {"a slip where the file is absent", after(file, on_none()), Then::passes_elsewhere, Fault::programs},
        {"a raise where it is absent", after(file, own_raise()), Then::passes_elsewhere, Fault::machines_until_refuted},
        {"a None behind a bad placeholder", after(file, on_none()), Then::fails_earlier, Fault::machines_until_refuted},
        {"a slip behind one", after(file, raising({"RuntimeError"})), Then::fails_earlier, Fault::programs},
        {"a library that wants the file's content", after(file, of_parser), Then::fails_earlier,
         Fault::machines_until_refuted},
        {"a slip that the placeholder only alters", after(file, raising({"KeyError"})), Then::fails_otherwise,
         Fault::programs},
        {"a None that it alters", after(variable, on_none()), Then::fails_otherwise, Fault::machines_until_refuted},
        {"a file that can't be made", after(file, on_none()), Then::lacks_it_again, Fault::machines_until_refuted},
        {"one that the failing line wants",
         after(lacking(Lacking::file, "x", failing_line().line), raising({"OSError"})), Then::lacks_it_again,
         Fault::machines_until_refuted},
        {"a listing that may be filtered", after(listing, no_item), Then::fails_alike, Fault::machines_until_refuted},
        {"a slip after a listing", after(listing, raising({"KeyError", "LookupError"})), Then::fails_alike,
         Fault::programs},
        {"a None after the network", after(lacking(Lacking::network), on_none()), Then::fails_alike,
         Fault::machines_until_refuted},
        {"a typo after the network", after(lacking(Lacking::network), raising({"NameError"})), Then::fails_alike,
         Fault::programs},
    };
    for (const Example& example : examples) {
        Courtroom court(TargetKind::annotated);
        Experiments experiments;
        const Resupply resupply = [&](const std::vector<Obstacle>& supplied) {
            return supplied.empty() ? example.failure : ending(example.then, example.failure);
        };
        EXPECT_EQ(fault_of(outside_cause(court.evidence(example.failure), {&experiments, resupply})), example.fault)
            << example.name;
    }
}

TEST(Blame, GoesByAnErrorsNumberAndNotByItsWords) {
    const auto of_library = [](const std::string& package, bool is_near_miss) {
        return changed(raising({"AttributeError"}),
                       [&](Trace& trace) { trace.missing_name = {"size", "Draw", false, package, is_near_miss}; });
    };
    const std::vector<std::pair<Trace, std::string>> examples{
        {raising({"OSError"}, "", ENOENT), "a file that is missing"},
        {raising({"RuntimeError"}, "", EACCES), "the sandbox refused"},
        {raising({"OSError"}, "", ENOSPC), "scratch space"},
        {raising({"ConnectionError"}), "the network"},
        {of_library("PIL", false), "the installed `PIL` lacks"},
        {of_library("PIL", true), ""},
        {of_library("openai", false), ""},
        {raising({"LookupError"}, "profile 2 not found"), ""},
        {raising({"RuntimeError"}, "No such file or directory: Permission denied, no NVIDIA driver"), ""},
    };
    for (const auto& [failure, words] : examples) {
        Courtroom court(TargetKind::caller);
        const std::string reason = outside_cause(court.evidence(failure, true)).value_or(OutsideCause()).reason;
        EXPECT_EQ(reason.empty(), words.empty()) << reason << words;
        EXPECT_THAT(reason, testing::HasSubstr(words));
    }
}

TEST(Blame, NamesTheOneLackThatMattersAndTriesOnce) {
    const Trace failure =
        after(lacking(Lacking::variable, "VERBOSE", 4), after(lacking(Lacking::variable, "KEY"), on_none()));
    int runs = 0;
    const Resupply resupply = [&](const std::vector<Obstacle>& supplied) {
        ++runs;
        return ending(
            std::ranges::count(supplied, "KEY", &Obstacle::key) > 0 ? Then::passes_the_line : Then::fails_alike,
            failure);
    };
    Courtroom court(TargetKind::annotated);
    Experiments experiments;
    for (int i = 0; i < 2; ++i) {
        EXPECT_THAT(outside_cause(court.evidence(failure), {&experiments, resupply}).value_or(OutsideCause()).reason,
                    testing::HasSubstr("variable KEY"));
        EXPECT_EQ(runs, 4);  // both, the control, and each alone
    }
}

TEST(Blame, SuppliesWhatAPlaceholderLeadsTo) {
    const Trace failure = after(lacking(Lacking::variable, "USER"), on_none());
    const Resupply resupply = [&](const std::vector<Obstacle>& supplied) -> Trace {
        if (supplied.empty()) return Trace(failure);
        return supplied.size() == 1 ? after(lacking(Lacking::variable, "PASSWORD"), on_none())
                                    : ending(Then::passes_the_line, failure);
    };
    Courtroom court(TargetKind::annotated);
    Experiments experiments;
    EXPECT_EQ(fault_of(outside_cause(court.evidence(failure), {&experiments, resupply})),
              Fault::machines_until_refuted);
}

TEST(Blame, BlamesNoLackForWhatTheControlChangesToo) {
    const Trace failure = after(lacking(Lacking::variable), raising({"ValueError"}, "in tmpabc"));
    for (const Trace& every_rerun : {Trace{.ran_watched_line = true}, raising({"ValueError"}, "in tmpxyz")}) {
        Courtroom court(TargetKind::annotated);
        Experiments experiments;
        const Resupply resupply = [&](const std::vector<Obstacle>&) { return every_rerun; };
        EXPECT_EQ(fault_of(outside_cause(court.evidence(failure), {&experiments, resupply})), Fault::programs);
    }
}

TEST(Blame, APassingCaseRefutesWhatWasShownOnlyIfItWentTheSameWay) {
    struct Example {
        Then then;
        int branch;  // that the passing case took
        Fault fault;
    };
    const Trace failure =
        after(lacking(Lacking::file), changed(own_raise(), [](Trace& trace) { trace.hits = {{"app.py", 1}}; }));
    for (const Example& example : {Example{Then::passes_elsewhere, 2, Fault::programs},
                                   Example{Then::passes_the_line, 2, Fault::machines_until_refuted},
                                   Example{Then::passes_the_line, 1, Fault::programs}}) {
        Courtroom court(TargetKind::annotated);
        Experiments experiments;
        experiments.note_passing(after(lacking(Lacking::file), {.hits = {{"app.py", example.branch}}}));
        const Resupply resupply = [&](const std::vector<Obstacle>& supplied) {
            return supplied.empty() ? failure : ending(example.then, failure);
        };
        EXPECT_EQ(fault_of(outside_cause(court.evidence(failure), {&experiments, resupply})), example.fault);
    }
}

}  // namespace
}  // namespace mlassay
