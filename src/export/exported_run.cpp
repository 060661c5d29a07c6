#include "export/exported_run.h"

#include <fmt/format.h>

#include "base/text.h"
#include "export/tape.h"
#include "judge/attribution.h"
#include "judge/judge.h"
#include "scan/prelude.h"
#include "source/cell_places.h"
#include "subject/subject.h"

namespace mlassay {
namespace {

Module read_module(const Json& module) { return {module.at("file"), module.at("name"), module.at("search_path")}; }

/// As it was when the case was exported, since a fix may change what a scan makes of it. Only its lines are today's.
Target target_of(const Json& case_file, const Workspace& workspace) {
    const Index& index = workspace.index();
    const Json& load = case_file.at("load");
    Target target{.name = case_file.at("target"), .module = read_module(load.at("module"))};
    target.qualified_name = load.at("name");
    if (load.at("kind") == "module") target.form = Target::Form::module;
    if (load.at("kind") == "library") target.form = Target::Form::library;
    const ArgumentOrigin unlearned =
        case_file.at("may_refuse") == true ? ArgumentOrigin::code : ArgumentOrigin::annotations;
    target.kind =
        target_kind(load.at("is_network") == true ? ArgumentOrigin::learning : unlearned, !load.at("world").is_null());
    if (target.form == Target::Form::module && member(load, "cuts_training") == true) target.kind = TargetKind::script;
    std::vector<const Outline*> outlines;
    for (const std::string& file : files_of_case(case_file)) {
        if (const Outline* outline = index.outline(file)) outlines.push_back(outline);
    }
    target.prelude = prelude_of(index, workspace.catalogue(), outlines);
    const Outline* outline = index.outline(target.module.file);
    if (const Function* function = outline != nullptr ? outline->function(target.qualified_name) : nullptr) {
        target.first_line = function->lines.first;
        target.line = function->line;
    }
    return target;
}

/// A folder without tracked files is missing from a fresh clone.
std::string folder_if_there(const Workspace& workspace, const std::string& folder) {
    return is_folder(workspace.index().root() / folder) ? folder : "";
}

/// What went wrong, and the lines that led there.
std::string story_of(const Evidence& evidence, const Verdict& verdict) {
    constexpr std::size_t kMostFrames = 8;
    const Trace& trace = evidence.trace;
    const Finding& finding = verdict.finding;
    const bool has_failed = verdict.kind == Verdict::Kind::failed;
    std::string story = verdict.reason;
    if (trace.ending == Ending::raised) {
        const Exception& exception = trace.exceptions[0];
        story = exception.classes[0] + (exception.message.empty() ? "" : ": " + exception.message);
    } else if (has_failed) {
        story = finding.title + ": " + finding.message;
    } else if (trace.ending == Ending::out_of_time) {
        story = "it was still running at its time limit";
    } else if (story.empty()) {
        story = fmt::format("the process ended itself with status {}", trace.exit_status.value_or(0));
    }
    std::vector<Place> places;
    for (const Frame& frame : std::span(trace.frames).last(std::min(trace.frames.size(), kMostFrames)))
        places.push_back(frame.place);
    if (has_failed && !has(places, finding.frame.place)) places.push_back(finding.frame.place);
    for (const Place& place : places)
        story += fmt::format("\n  {}: {}", place.text(), trim(evidence.source_line(place)));
    if (trace.ending == Ending::raised && verdict.kind == Verdict::Kind::blocked)
        story += "\nmlassay's verdict: " + verdict.reason;
    CellPlaces(evidence.index.root()).put_in_cells(story);
    return trace.output.empty() ? story : story + "\n" + trace.output;
}

Json outcome_of(const Trace& trace) {
    Json outcome{{"name", ""},
                 {"fault", nullptr},
                 {"misfit", nullptr},
                 {"warnings", Json::array()},
                 {"result", nullptr},
                 {"lines", Json::array()},
                 {"printed", ""},
                 {"requests", 0},
                 {"variables", Json::object()}};
    if (!trace.observed.is_null()) outcome.update(trace.observed);
    return outcome;
}

Json misfit(const std::string& reason) {
    Json outcome = outcome_of({});
    outcome["misfit"] = reason;
    return outcome;
}

Answerer answerer_of(Tape& tape) {
    return [&tape](const Json& question) { return tape.answer(question); };
}

std::string another_call(const Tape& tape) {
    return fmt::format("the program now makes another call ({}) than the case has an answer to: {}", tape.unanswered(),
                       kExportAnew);
}

class Replayer {
public:
    Replayer(const Workspace& workspace, Worker& worker, const Json& case_file, const Json& edit)
        : workspace_(workspace),
          case_(case_file),
          target_(target_of(case_file, workspace)),
          subject_(workspace, worker, target_, {.edit = edit}) {}

    Json replay(const Json& run) {
        if (const std::string reason = subject_.is_ready() ? "" : load(); !reason.empty()) return misfit(reason);
        Tape tape(workspace_.catalogue(), member(case_, "routes"), run.at("asked"));
        CaseRequest request{run.at("input"), run.at("seed"), member(run, "sample")};
        request.variation = text_member(run, "variation");
        if (run.contains("checks")) request.checks = run.at("checks").get<std::vector<std::string>>();
        Trace trace = subject_.run_exported(std::move(request), answerer_of(tape));
        if (member(member(case_, "found"), "kind") == kRejectedRequest.name) trace.rejection = tape.rejection();
        Json outcome = outcome_of(trace);
        outcome.update({{"name", text_member(run, "name")}, {"requests", tape.requests()}});
        for (const Json& name : member(case_, "needs")) {
            if (member(outcome.at("variables"), name) == false)
                return misfit(fmt::format("this case depends on ${}, which is not set", name.get<std::string>()));
        }
        if (tape.unanswered().empty()) {
            conclude(subject_.evidence(trace, tape.requests() > 0), tape, outcome);
        } else if (tape.has_unused_answer() && !member_or(case_, "may_ask_otherwise", false)) {
            // One that has had all its answers and asks for more has got past where the case ended.
            outcome["misfit"] = another_call(tape);
        }
        return outcome;
    }

private:
    /// The reason, where it fails.
    std::string load() {
        Json request = stored_part_of_load(case_.at("load"));
        request.update({{"folder", folder_if_there(workspace_, request.at("folder"))},
                        {"wants_options", false},
                        {"exported", {{"unset", member_or(case_, "unset", Json::array())}}}});
        const Json& timeout = case_.at("timeout");
        Tape tape(workspace_.catalogue(), member(case_, "routes"), case_.at("load").at("asked"));
        std::string cause;
        try {
            const std::optional<Trace> failure = subject_.load_exported(
                request, timeout.is_null() ? std::nullopt : std::optional(timeout.get<double>()), answerer_of(tape));
            if (failure) {
                const Evidence evidence = subject_.evidence(*failure, false);
                cause = story_of(evidence, {Verdict::Kind::blocked, import_failure_reason(evidence), {}});
            }
        } catch (const Untestable& reason) {
            cause = reason.what();
        }
        if (!tape.unanswered().empty()) return another_call(tape);
        return cause.empty() ? "" : target_.name + " can't be loaded: " + cause;
    }

    void conclude(const Evidence& evidence, const Tape& tape, Json& outcome) const {
        using enum Verdict::Kind;
        const Verdict verdict = judge(evidence);
        if (verdict.kind == passed || verdict.kind == rejected || verdict.kind == refused) return;
        const std::string story = story_of(evidence, verdict);
        if (may_be_a_stubs(evidence, tape)) {
            outcome["warnings"].push_back("the stored failure is gone, but a stub may have caused another:\n" + story);
        } else {
            outcome[verdict.kind == blocked && !is_stored_failure(evidence.trace) ? "misfit" : "fault"] = story;
        }
    }

    [[nodiscard]] bool is_stored_failure(const Trace& trace) const {
        const Json& found = member(case_, "found");
        return !trace.exceptions.empty() && member(found, "exception") == trace.exceptions[0].classes[0] &&
               std::ranges::find(trace.frames, text_member(found, "function"), &Frame::function) != trace.frames.end();
    }

    /// Past the stored failure lies code that no search has seen, and only a search can clear a stub of blame.
    [[nodiscard]] bool may_be_a_stubs(const Evidence& evidence, const Tape& tape) const {
        const Trace& trace = evidence.trace;
        const bool has_stubs = trace.used_stub || tape.has_made_up();
        if (!has_stubs || !case_.contains("found") || trace.ending != Ending::raised || is_stored_failure(trace))
            return false;
        const bool ends_too_early = tape.requests() == 0 && tape.has_unused_answer();
        const bool lacks_code = evidence.raised("ImportError") || evidence.raised("SyntaxError");
        if (ends_too_early || lacks_code) return false;
        return has(attribute(evidence, {.made_up = MadeUp::data}).doubts, Doubt::made_up_values);
    }

    const Workspace& workspace_;
    const Json& case_;
    Target target_;
    Subject subject_;
};

}  // namespace

Json stored_part_of_load(const Json& request) {
    Json stored = Json::object();
    for (const std::string key : {"kind", "module", "name", "annotation_modules", "folder", "world", "fixture",
                                  "deepest", "is_network", "runs_networks", "cuts_training", "only_definitions"}) {
        if (request.contains(key)) stored[key] = request.at(key);
    }
    return stored;
}

std::vector<std::string> files_of_case(const Json& case_file) {
    const Json& load = case_file.at("load");
    std::vector<std::string> files{load.at("module").at("file").get<std::string>()};
    for (const Json& module : load.at("annotation_modules")) files.push_back(module.at("file"));
    return files;
}

Json replay_case_file(const Workspace& workspace, Worker& worker, const Json& case_file, const Json& edit) {
    Replayer replayer(workspace, worker, case_file, edit);
    Json outcomes = Json::array();
    for (const Json& run : case_file.at("runs")) {
        try {
            outcomes.push_back(replayer.replay(run));
        } catch (const AnnotationError& error) {
            const Problem problem = error.problem();
            outcomes.push_back(misfit("a wrong annotation at " + problem.place.text() + ": " + problem.message));
        }
        if (!outcomes.back().at("misfit").is_null()) break;
    }
    return outcomes;
}

PlainRun run_plain_test(const Workspace& workspace, Worker& worker, const PlainTest& test) {
    const Target target{.name = test.file + "::" + test.name,
                        .form = Target::Form::module,
                        .module = {test.file, fs::path(test.file).stem(), test.search_path},
                        .qualified_name = test.name,
                        .kind = TargetKind::annotated,
                        .prelude = test.prelude};
    Json request{{"folder", folder_if_there(workspace, test.folder)},
                 {"fixture", nullptr},
                 {"wants_options", false},
                 {"runs_networks", false},
                 {"exported", test.rehearsed}};
    request["exported"]["test"] = test.name;
    Subject subject(workspace, worker, target);
    Tape tape(workspace.catalogue(), {}, Json::array());
    const std::optional<Trace> failure = subject.load_exported(request, std::nullopt, answerer_of(tape));
    PlainRun run{failure ? *failure : subject.run_exported({.input = "__main__"}, answerer_of(tape)), {}};
    run.outcome = outcome_of(run.trace);
    run.outcome["line"] = run.trace.frames.empty() ? 0 : run.trace.frames.front().place.line;
    if (!tape.unanswered().empty()) {
        run.outcome["misfit"] = another_call(tape);
    } else if (run.trace.ending != Ending::returned) {
        // Even an orderly exit fails it, since its assertions have not run.
        const Evidence evidence = subject.evidence(run.trace, false);
        run.outcome[run.trace.ending == Ending::lost ? "misfit" : "fault"] = story_of(evidence, judge(evidence));
    }
    return run;
}

}  // namespace mlassay
