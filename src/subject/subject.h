#pragma once

#include <deque>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>

#include "judge/blame.h"
#include "model/protocol.h"
#include "services/responder.h"
#include "subject/workspace.h"

namespace mlassay {

/// A case that has been run and judged.
struct Evaluation {
    Case ran;  // with the answers that it used
    Trace trace;
    Verdict verdict;
    std::vector<CallMade> calls;
    std::vector<ServiceAnswer> answers;

    /// Whether it was put to a check that did not apply to it.
    [[nodiscard]] bool is_undecided() const {
        return !ran.check.empty() && verdict.kind == Verdict::Kind::passed && trace.checks.made.empty();
    }
};

/// The target's module can't be imported. The message has the reason and the remedy.
struct ImportFailure : std::runtime_error {
    explicit ImportFailure(const Evidence& evidence);
    ImportFailure(const std::string& reason, bool holds_for_module);

    bool is_the_modules_fault;  // so that its other targets would fail too
};

/// What holds for the whole life of a subject.
struct SubjectSetup {
    Moment end_of_run = kNever;  // its first import is stopped then
    Json counted;                // as in `LoadRequest`
    Json edit;                   // likewise, unless a run has its own
    Json* tape = nullptr;        // each request to the runner is added to this list, with what was `asked` and replied
    Moment end_of_all = end_of_run;  // of the other targets' time too
};

/// How to run one case. None of it outlasts the run.
struct RunOptions {
    std::optional<Mode> mode;  // the one that it was loaded in, unless given
    bool needs_clean_process = false;
    Moment deadline = kNever;  // it is stopped then
    AnswerSource answers = simplest;
    RealAnswers real_answers;
    std::optional<Place> watch;  // the trace says whether this line ran
    Device device = Device::usual;
    std::optional<Learning> learning;  // no experiment is then made on a failure
    std::string known_id;              // of a finding that this case has shown: no lack is then suspected of that
    Json edit;
    std::optional<std::vector<std::string>> survey;  // the checks to make at once, to see which deserve a case
};

/// A target in a worker. It keeps one process for as long as that suits the runs, and starts another when needed.
class Subject {
public:
    Subject(const Workspace& workspace, Worker& worker, const Target& target, SubjectSetup setup = {});
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject();

    /// Must come first. Throws `ImportFailure`, `AnnotationError` or `Untestable`.
    const Signature& load(Mode mode);
    /// It is `plain` where the module can't be imported in the mode that was asked for.
    [[nodiscard]] Mode loaded_mode() const { return loaded_mode_; }
    [[nodiscard]] Moment end_of_run() const { return setup_.end_of_run; }
    [[nodiscard]] Moment end_of_all() const { return setup_.end_of_all; }
    /// A little after `end_of_run`. Until then, cases may still run for the verdict on a failure that was seen in time.
    [[nodiscard]] Moment end_of_grace() const;
    /// Where other targets are waiting.
    void end_grace_by(Moment moment) { latest_grace_ = moment; }

    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] Worker& worker() const { return worker_; }
    [[nodiscard]] const Target& target() const { return target_; }

    /// For a network, in place of what `load` gives: a signature for each guess at its inputs.
    const Signature& assume(const NetworkInputs& inputs);

    /// Of the file outside the project that holds the target, if there is one.
    [[nodiscard]] const std::optional<Outline>& library_outline() const { return library_outline_; }

    /// In place of `load`: imports the target's module only to see what it annotates. Throws `ImportFailure`.
    std::vector<Discovery> discover();

    Evaluation run(const Case& planned, const RunOptions& options = {});

    /// Runs some of the first cases in one request, and takes them off. They end as they would one by one. Gives none
    /// where that is not sure, or would save nothing.
    std::vector<Evaluation> run_batch(std::deque<Case>& planned, Mode mode, Moment deadline);

    /// Throws away what earlier cases have left in the process.
    void end_process() { worker_.end_session(); }

    /// Asks the process that ran the last case about its conditions. Null if that is gone.
    Json study(const Json& question, Moment deadline = kNever);
    /// Imports the target in a clean process, and asks that one. Null if it can't be had.
    Json ask_anew(const Json& question);
    /// Likewise, but any process that has the target will do.
    Json ask(const Json& question) { return is_ready() ? study(question) : ask_anew(question); }
    /// Likewise, in a process of its own that has imported none of the project.
    Json ask_without_import(const Json& question, Moment deadline);

    [[nodiscard]] Evidence evidence(const Trace& trace, bool was_answered) const;
    [[nodiscard]] const Experiments& experiments() const { return experiments_; }

    /// In place of `load`, for an exported test: `request` replaces those parts of the runner's load request.
    /// Gives the trace of an import that fails. Throws `Untestable`.
    std::optional<Trace> load_exported(const Json& request, std::optional<double> timeout, const Answerer& answer);
    /// In place of `run`. It needs a process that `is_ready`.
    Trace run_exported(CaseRequest request, const Answerer& answer) {
        return send_case(std::move(request), kNever, answer);
    }
    /// Whether the process that was loaded can take another case.
    [[nodiscard]] bool is_ready() const { return worker_.session() != nullptr && !is_worn_; }

    /// Why a network's file could not be imported whole, where only its definitions were. Otherwise empty.
    [[nodiscard]] const std::string& import_failure() const { return import_failure_; }

    /// All that the program has got a stand-in for so far, and why.
    [[nodiscard]] const std::map<std::string, std::string>& substitutes() const { return substitutes_; }

private:
    /// What a process is started with, and keeps.
    struct Process {
        Mode mode = Mode::plain;
        Json edit;
        std::optional<std::vector<Obstacle>> supplied;  // for an experiment
    };

    /// Starts a process and imports the target: the runner's reply, or the trace of the failure.
    std::variant<Json, Trace> start(Process process, Moment deadline, Purpose purpose = Purpose::target);
    std::variant<Json, Trace> start_with(const Json& request, Moment deadline, const Answerer& answer);
    /// So that later sessions get them from the zygote.
    void note_late_imports(std::vector<std::string> modules);
    [[nodiscard]] Json load_request(Purpose purpose) const;
    std::variant<Json, Trace> exchange(const Json& request, const Limits& limits, const Answerer& answer);
    Trace send_case(CaseRequest request, Moment deadline, const Answerer& answer);
    Trace execute(const Case& planned, const RunOptions& options, Responder& responder,
                  const std::optional<std::vector<Obstacle>>& supplied = std::nullopt);
    Evaluation evaluate(Trace trace, const RunOptions& options, const Responder& responder);
    void hide_scratch_paths(Json& reply);
    [[nodiscard]] Trace trace_of(Death death) const;

    const Workspace& workspace_;
    Worker& worker_;
    const Target& target_;
    const SubjectSetup setup_;
    const std::set<std::string> client_packages_;
    const Prelude prelude_;
    Moment latest_grace_ = kNever;
    Signature signature_;
    mutable SourceCache source_;
    std::string library_file_;
    Json callees_;
    std::optional<Outline> library_outline_;
    std::map<std::string, std::string> substitutes_;
    Experiments experiments_;
    Mode loaded_mode_ = Mode::plain;
    Process process_;
    std::string import_failure_;
    bool has_meta_tensors_ = false;  // the session may have cached some
    bool is_random_ = false;
    bool can_batch_ = true;
    double seconds_per_case_ = 0;  // lately
    bool is_worn_ = true;          // the session may still be studied, but must run no other case
};

}  // namespace mlassay
