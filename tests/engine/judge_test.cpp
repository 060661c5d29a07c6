#include "judge/judge.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/resources.h"
#include "judge/attribution.h"
#include "judge/kinds.h"
#include "judge/manual.h"
#include "judge_fixture.h"

namespace mlassay {
namespace {

TEST(Judge, TellsARefusalFromACrashByWhoChoseTheInput) {
    using enum Verdict::Kind;
    struct Example {
        std::string_view name;
        TargetKind target;
        Trace trace;
        Verdict::Kind verdict;
    };
    const auto exiting = [](int status, const std::string& library) {
        return changed(raising({"SystemExit"}),
                       [&](Trace& trace) { trace.exit_status = status, trace.library_file = library; });
    };
    const auto training = [](std::int64_t batch) {
        return changed(raising({"ValueError"}),
                       [&](Trace& trace) { trace.layer = {.is_training = true, .batch = batch}; });
    };
    const std::vector<Example> examples{
        {"a return", TargetKind::annotated, {}, passed},
        {"a raise on a declared input", TargetKind::annotated, own_raise(), failed},
        {"one that is declared", TargetKind::annotated,
         changed(own_raise(), [](Trace& trace) { trace.declared = true; }), refused},
        {"one on a learned input", TargetKind::network, own_raise(), refused},
        {"one on an inferred input", TargetKind::caller, own_raise(), refused},
        {"a slip on an inferred input", TargetKind::caller, on_none(), failed},
        {"a clean exit", TargetKind::annotated, exiting(0, ""), passed},
        {"an exit of unannotated code", TargetKind::plain, exiting(1, ""), refused},
        {"a parser's usage message", TargetKind::annotated, exiting(2, "any_parser.py"), blocked},
        {"training on one sample", TargetKind::network, training(1), refused},
        {"training on two", TargetKind::network, training(2), failed},
        {"a NaN", TargetKind::network, {.non_finite = NonFinite{{failing_line(), "work"}, "NaN"}}, failed},
        {"a violation",
         TargetKind::network,
         {.checks = {.violations = {{"batch-leak", failing_line(), "work"}}}},
         failed},
        {"a NaN where a class is absent",
         TargetKind::network,
         {.checks = {.variation = "absent-class"}, .non_finite = NonFinite{{failing_line(), "work"}, "NaN"}},
         failed},
        {"a crash where one is", TargetKind::network,
         changed(raising({"IndexError"}), [](Trace& trace) { trace.checks.variation = "absent-class"; }), refused},
        {"the end of the budget", TargetKind::annotated, {.ending = Ending::out_of_time}, ran_out},
        {"a lost worker", TargetKind::annotated, {.ending = Ending::lost}, blocked},
    };
    for (const Example& example : examples) {
        Courtroom court(example.target);
        EXPECT_EQ(judge(court.evidence(example.trace)).kind, example.verdict) << example.name;
    }
}

TEST(Assess, GoesByWhereTheCauseCameFrom) {
    using enum Field::Source;
    using enum Severity;
    struct Example {
        std::string_view name;
        TargetKind target;
        Trace trace;
        Dependence dependence;
        std::optional<Severity> severity;  // none for what is no finding
    };
    const auto cause = [](Field::Source source) { return RelevantPart{"part", source, true, true}; };
    const auto detour = [](Field::Source source) { return RelevantPart{"part", source, true, false}; };
    const Trace fault = raising({"ValueError"});
    const std::vector<Example> examples{
        {"any input", TargetKind::annotated, fault, {}, error},
        {"a declared value", TargetKind::annotated, fault, {{cause(declared)}}, error},
        {"an inferred value", TargetKind::caller, fault, {{cause(media)}}, warning},
        {"a guess and a declared value", TargetKind::caller, fault, {{cause(guessed), cause(declared)}}, warning},
        {"a guess alone", TargetKind::caller, fault, {{cause(guessed)}}, note},
        {"guesses that never passed", TargetKind::caller, fault, {{}, MadeUp::nothing, true}, warning},
        {"a stub", TargetKind::caller, fault, {{cause(stubbed)}, MadeUp::choices}, std::nullopt},
        {"an answer, beside a stub",
         TargetKind::caller,
         fault,
         {{cause(stubbed), cause(declared)}, MadeUp::data},
         error},
        {"an answer that leads there", TargetKind::caller, fault, {{detour(declared)}, MadeUp::choices}, error},
        {"nothing, among made-up data", TargetKind::caller, fault, {{}, MadeUp::data}, note},
        {"a None among them", TargetKind::caller, on_none(), {{}, MadeUp::data}, note},
        {"a typo among them", TargetKind::caller, raising({"NameError"}), {{}, MadeUp::data}, error},
        {"a network's shapes", TargetKind::network, fault, {}, warning},
        {"an answer within a network",
         TargetKind::network_caller,
         fault,
         {{{"the answer", declared, false, true}}},
         error},
        {"a network's typo", TargetKind::network, raising({"NameError"}), {}, error},
    };
    for (const Example& example : examples) {
        Courtroom court(example.target);
        const Evidence evidence = court.evidence(example.trace);
        const Attribution attribution = attribute(evidence, example.dependence);
        Finding finding = crash_finding(evidence);
        assess(finding, attribution.doubts);
        EXPECT_EQ(attribution.is_a_stubs ? std::nullopt : std::optional(finding.severity), example.severity)
            << example.name;
    }
}

TEST(Assess, NeverMakesAFindingGraver) {
    Finding finding{.kind = std::string(kWastefulCall.name)};
    assess(finding, {Doubt::stand_in_answers});
    EXPECT_EQ(finding.severity, Severity::note);
}

TEST(Kinds, AgreeWithTheirPages) {
    for (const FindingKind& kind : kFindingKinds)
        EXPECT_THAT(std::string(manual_page(kind.name)),
                    testing::StartsWith(fmt::format("# {} ({}", kind.name, name_of(kind.severity))));
    const auto is_page = [](const Resource& one) { return one.path.starts_with("docs/findings/"); };
    EXPECT_EQ(std::ranges::count_if(resources(), is_page), std::ssize(kFindingKinds));
}

}  // namespace
}  // namespace mlassay
