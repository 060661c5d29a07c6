#include <fmt/ranges.h>

#include "base/sha256.h"
#include "base/text.h"
#include "examine/examination.h"
#include "export/test_writers.h"
#include "inputs/network_learning.h"
#include "model/display.h"
#include "source/cell_places.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

/// A stored case that has been run again.
struct Rerun {
    Evaluation evaluation;
    Json case_file;
    Json spellings;  // of it as a plain call, the simplest first
};

class CaseWriter {
public:
    explicit CaseWriter(const WriterSetup& setup)
        : setup_(setup),
          rehearsal_(setup.workspace, setup.worker, setup.target),
          subject_(setup.workspace, setup.worker, setup.target, {.tape = &tape_}),
          signature_(subject_.load(Mode::plain)) {
        if (setup.target.is_network()) learn_inputs(subject_);
    }

    /// Nothing if the annotations no longer allow it.
    std::optional<Rerun> run(const Json& stored_case, const std::string& id = "") {
        const std::optional<Case> known = restore({"", "", {}, stored_case}, signature_, setup_.workspace.catalogue());
        if (!known) return std::nullopt;
        tape_ = Json::array();
        Evaluation evaluation = subject_.run(*known, {.needs_clean_process = true, .known_id = id});
        if (runs_in(tape_).empty()) return std::nullopt;
        Json case_file = rehearsal_.case_file(tape_, signature_.timeout);
        Json spellings = spell(evaluation, case_file);
        return Rerun{std::move(evaluation), std::move(case_file), std::move(spellings)};
    }

    /// The first spelling whose rehearsal `is_right`.
    template <typename Check>
    bool write_plainly(TestFile& file, const Rerun& rerun, Check is_right) {
        for (const Json& spelling : rerun.spellings) {
            TestFile tried = file;
            tried.tests[0].imports = spelling.at("imports");
            tried.tests[0].body = spelling.at("body");
            try {
                if (!is_right(rehearsal_.run(tried))) continue;
            } catch (const LeftOut&) {
                continue;
            }
            file = std::move(tried);
            return true;
        }
        return false;
    }

    Rehearsal& rehearsal() { return rehearsal_; }

private:
    Json spell(const Evaluation& evaluation, const Json& case_file) {
        const Trace& trace = evaluation.trace;
        const Finding& finding = evaluation.verdict.finding;
        const bool needs_runner = setup_.target.has_world() || is_notebook(setup_.target.module.file) ||
                                  setup_.target.form != Target::Form::function || evaluation.ran.has_questions() ||
                                  !subject_.substitutes().empty() || !setup_.workspace.fixture().is_null() ||
                                  setup_.workspace.index().imports("annotest");
        // A plain test fails at any exit, and the fix of one of these may well be an orderly one.
        const bool ends_process = trace.ending == Ending::signalled || trace.ending == Ending::exited ||
                                  trace.ending == Ending::out_of_memory || trace.exit_status;
        const bool needs_replay = !evaluation.ran.check.empty() ||
                                  (!finding.kind.empty() && kind_named(finding.kind).exported_as == ExportedAs::replay);
        if (needs_runner || ends_process || needs_replay) return Json::array();
        const Json& run = case_file.at("runs").at(0);
        const SpellRequest request{run.at("input"),          run.at("seed"),        finding.kind,
                                   finding.frame.place.line, trace.used_randomness, case_file.at("may_refuse"),
                                   case_file.at("timeout")};
        return member_or(subject_.ask_anew(as_message(request)), "spellings", Json::array());
    }

    const WriterSetup& setup_;
    Rehearsal rehearsal_;
    Json tape_ = Json::array();
    Subject subject_;
    const Signature& signature_;
};

bool has_passed(const Trace& trace) { return trace.ending == Ending::returned; }

bool is_same_failure(const Trace& trace, const Finding& finding) {
    if (const FindingKind& kind = kind_named(finding.kind); kind.exported_as == ExportedAs::checked_call) {
        // The program's own `assert` is not the test's.
        return trace.exception_class() == kind.raises && (kind.raises != "AssertionError" || trace.frames.empty());
    }
    if (has_passed(trace) || trace.exception_class() != finding.exception) return false;
    // A backward pass fails outside the project's frames.
    if (trace.frames.empty()) return trace.exceptions[0].message.starts_with(finding.message.substr(0, 40));
    return std::ranges::find(trace.frames, finding.frame.place, &Frame::place) != trace.frames.end();
}

/// Something that this run shows, and that is likely to tell it from the earlier ones.
std::string assertion_on(const Json& outcome, std::set<std::string>& known_lines) {
    std::string line;
    for (const Json& ran : outcome.at("lines")) {
        if (known_lines.insert(ran).second) line = ran;
    }
    const Json& result = outcome.at("result");
    // `${NAME}` stands for a hidden variable, which another machine lacks.
    if (result.is_string() && !contains(result.get<std::string>(), "${") && (result != "None" || line.empty()))
        return fmt::format(
            "assert outcome.result {} {}",
            is_one_of(result.get<std::string>(), {"None", "True", "False"}) ? "is" : "==", result.get<std::string>());
    if (line.empty() && !outcome.at("lines").empty()) line = outcome.at("lines").back();
    return line.empty() ? "" : fmt::format("assert {} in outcome.lines", python_literal(line));
}

}  // namespace

TestFile start_file(const WriterSetup& setup, const Finding& finding) {
    const Target& target = setup.target;
    const std::string function = as_identifier(
        target.form == Target::Form::module ? fs::path(target.module.file).stem().string() : target.qualified_name);
    Place place = finding.frame.place;
    CellPlaces(setup.workspace.index().root()).put_in_cell(place);
    const TestFunction test{fmt::format("test_{}_{}", function,
                                        as_identifier(finding.exception.empty() ? finding.kind : finding.exception)),
                            {fmt::format("{}, at {}", finding.title, place.text()), split(finding.message, '\n')[0]}};
    return {fmt::format("test_{}_{}.py", function, finding.id),
            fmt::format("Fails until the bug that mlassay found is fixed: {} {}.", finding.kind, finding.id),
            confinement_of(setup.workspace, target),
            {test}};
}

std::string add_case(TestFunction& test, const std::string& name, Json case_file, std::string_view function) {
    test.imports.push_back(fmt::format("from mlassay.testing import {}", function));
    test.cases[name + ".json"] = std::move(case_file);
    return fmt::format("{}(CASES / \"{}.json\")", function, name);
}

std::vector<std::string> story_of(const Json& run) {
    constexpr std::size_t kMostAnswers = 4;
    std::vector<std::string> story;
    for (const Json& asked : run.at("asked")) {
        const Json& reply = asked.at("reply");
        if (!asked.at("question").contains("rpc") || story.size() == kMostAnswers) continue;
        story.push_back("The service answers: " + to_text(reply.contains("answer") ? reply.at("answer") : reply));
    }
    return story;
}

TestFile failure_test(const WriterSetup& setup, const StoredFinding& stored, Finding& finding) {
    CaseWriter writer(setup);
    std::optional<Rerun> rerun = writer.run(stored.stored_case, stored.id);
    if (!rerun) throw Moot("its annotations no longer allow the stored input");
    const Verdict& verdict = rerun->evaluation.verdict;
    if (verdict.kind == Verdict::Kind::blocked) throw LeftOut(verdict.reason);
    if (verdict.kind != Verdict::Kind::failed) throw Moot("it no longer fails");
    const std::string rule = finding.rule;
    finding = verdict.finding;
    finding.id = stored.id;
    TestFile file = start_file(setup, finding);
    if (!rule.empty()) file.tests[0].comments.push_back("It fails when " + rule);
    if (writer.write_plainly(file, *rerun, [&](const Trace& trace) { return is_same_failure(trace, finding); }))
        return file;

    TestFunction& test = file.tests[0];
    test.comments.push_back("The call: " + finding.input);
    for (const ServiceAnswer& answer :
         std::span(finding.answers).first(std::min<std::size_t>(finding.answers.size(), 4)))
        test.comments.push_back(fmt::format("{} answers: {}", last_part(answer.call), to_text(answer.answer)));
    for (const GivenValue& given : std::span(finding.given).first(std::min<std::size_t>(finding.given.size(), 4)))
        test.comments.push_back(fmt::format("{} gives: {}", given.subject, given.value));
    const std::vector<Frame>& frames = rerun->evaluation.trace.frames;
    rerun->case_file["found"] = {{"kind", finding.kind},
                                 {"exception", finding.exception},
                                 {"function", frames.empty() ? "" : frames.back().function}};
    test.body = {add_case(test, finding.id, rerun->case_file)};
    writer.rehearsal().detach_from_environment(test);
    if (writer.rehearsal().run(file).exception_class() != "StillFails")
        throw LeftOut("it does not fail when it is replayed");
    return file;
}

TestFile passing_tests(const WriterSetup& setup, const StoredFinding& examples, std::size_t& lost) {
    const Target& target = setup.target;
    const std::string function = as_identifier(
        target.form == Target::Form::module ? fs::path(target.module.file).stem().string() : target.qualified_name);
    const std::string key = sha256(target.name).substr(0, 6);
    TestFile all{fmt::format("test_{}_branches_{}.py", function, key),
                 "Written by mlassay to cover the branches. They say what the code does now, not what it should do.",
                 confinement_of(setup.workspace, target),
                 {}};
    CaseWriter writer(setup);
    std::set<std::string> known_lines;
    for (const Json& stored_case : examples.stored_case) {
        const std::optional<Rerun> rerun = writer.run(stored_case);
        const Verdict::Kind verdict = rerun ? rerun->evaluation.verdict.kind : Verdict::Kind::rejected;
        const std::size_t number = all.tests.size() + 1;
        TestFile one{all.name, "", all.confinement, {{fmt::format("test_{}_{}", function, number)}}};
        bool passes = verdict == Verdict::Kind::passed || verdict == Verdict::Kind::refused;
        if (passes && !writer.write_plainly(one, *rerun, has_passed)) {
            TestFunction& test = one.tests[0];
            const Input& arguments = rerun->evaluation.ran.arguments();
            test.comments = story_of(rerun->case_file.at("runs").at(0));
            test.comments.insert(test.comments.begin(), "The call: " + display(*arguments.domain, arguments.value));
            test.body = {"outcome = " + add_case(test, fmt::format("{}-{}", key, number), rerun->case_file),
                         assertion_on(writer.rehearsal().observe(rerun->case_file).at(0), known_lines)};
            writer.rehearsal().detach_from_environment(test);
            passes = !test.body[1].empty() && has_passed(writer.rehearsal().run(one));
        }
        if (passes) all.tests.push_back(std::move(one.tests[0]));
        lost += passes ? 0 : 1;
    }
    return all;
}

}  // namespace mlassay
