#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>

#include "judge/evidence.h"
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
};

/// The target's module can't be imported. The message has the reason and the remedy.
struct ImportFailure : std::runtime_error {
    explicit ImportFailure(const Evidence& evidence);

    bool is_the_modules_fault;  // so that its other targets would fail too
};

/// How much the project's code is rewritten.
enum class Mode : std::uint8_t {
    plain,
    probed,   // for coverage
    tracked,  // and to follow the inputs, which can change what the code does
};

/// A target in a worker. It keeps one process for as long as that stays fit, and starts another when needed.
class Subject {
public:
    /// `counted` tells the runner which models and calls to report on, as `runner/source/sightings.py` describes.
    Subject(const Workspace& workspace, Worker& worker, const Target& target, Moment deadline, Json counted = {});
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject();

    /// Must come first. Throws `ImportFailure`, `AnnotationError` or `Untestable`.
    const Signature& load(Mode mode);

    /// For a network, in place of what `load` gives: its clues, and then a signature for each guess at its inputs.
    [[nodiscard]] const Json& clues() const { return callees_.at(0).at("clues"); }
    const Signature& assume(const NetworkInputs& inputs);
    /// While it is set, each trace says how far the case got.
    void set_learning(bool is_learning) { is_learning_ = is_learning; }

    /// Of the file outside the project that holds the target, if there is one.
    [[nodiscard]] const std::optional<Outline>& library_outline() const { return library_outline_; }

    /// In place of `load`: imports the target's module only to see what it annotates. Throws `ImportFailure`.
    std::vector<Discovery> discover();

    /// The next case gets a clean process.
    void restart(Mode mode);
    [[nodiscard]] Mode mode() const { return mode_; }

    Evaluation run(const Case& planned, const AnswerSource& source = simplest, const RealAnswers& real = {});

    /// Runs some of the first cases in one request, and takes them off. They end as they would one by one. Gives none
    /// where that is not sure, or would save nothing.
    std::vector<Evaluation> run_batch(std::deque<Case>& planned);

    /// For the next cases: "meta"; "cpu", with which a layer's trace has its `weights`; or nothing.
    void set_device(std::string device) { device_ = std::move(device); }

    /// Asks the process that ran the last case about its conditions. Null if that is gone.
    Json study(const Json& question);

    [[nodiscard]] Evidence evidence(const Trace& trace, bool was_answered) const;

    /// From the next case on, the program has this `text` in place of a `line` of a `file`. Null undoes it.
    void edit(Json change);

    /// Until it is unset, each trace says whether this line ran.
    void watch(std::optional<Place> line) { watched_ = std::move(line); }

    /// Until it is unset, each request to the runner is added to this list, with what was `asked` and replied.
    void record(Json* tape) { tape_ = tape; }

    /// Imports the target in a clean process, and asks that one. Null if it can't be had.
    Json ask_anew(const Json& question) {
        return std::holds_alternative<Json>(start(kind())) ? study(question) : Json();
    }

    /// In place of `load`, for an exported test: `request` replaces those parts of the runner's load request.
    /// Gives the trace of an import that fails. Throws `Untestable`.
    std::optional<Trace> load_exported(const Json& request, std::optional<double> timeout, const Answerer& answer);
    /// In place of `run`: `request` has the case's recipe and seed. It needs a process that `is_ready`.
    Trace run_exported(Json request, const Answerer& answer) { return send_case(std::move(request), answer); }
    /// Whether the process that was loaded can take another case.
    [[nodiscard]] bool is_ready() const { return worker_.session() != nullptr && !is_worn_; }

    /// All that the program has got a stand-in for so far, and why.
    [[nodiscard]] const std::map<std::string, std::string>& substitutes() const { return substitutes_; }

    /// Cases that are still running then are stopped.
    void set_deadline(Moment deadline) { deadline_ = deadline; }

private:
    /// Starts a process and imports the target: the runner's reply, or the trace of the failure.
    std::variant<Json, Trace> start(std::string_view kind);
    std::variant<Json, Trace> start_with(const Json& request, const Answerer& answer);
    [[nodiscard]] Json load_request(std::string_view kind) const;
    std::variant<Json, Trace> exchange(const Json& request, const Limits& limits, const Answerer& answer);
    Trace send_case(Json request, const Answerer& answer);
    Trace execute(const Json& recipe, const Case& planned, Responder& responder);
    Evaluation evaluate(Trace trace, Responder& responder) const;
    void hide_scratch_paths(Json& reply);
    [[nodiscard]] Trace trace_of(Death death) const;
    [[nodiscard]] std::string_view kind() const;

    const Workspace& workspace_;
    Worker& worker_;
    const Target& target_;
    Moment deadline_;
    Json counted_;
    Signature signature_;
    mutable SourceCache source_;
    std::string library_file_;
    Json callees_;
    std::optional<Outline> library_outline_;
    bool is_learning_ = false;
    Json edit_;
    Json* tape_ = nullptr;
    std::optional<Place> watched_;
    std::map<std::string, std::string> substitutes_;
    Mode mode_ = Mode::plain;
    std::string device_;
    bool has_meta_tensors_ = false;  // the session may have cached some
    bool is_random_ = false;
    bool can_batch_ = true;
    double seconds_per_case_ = 0;  // lately
    bool is_worn_ = false;         // the session may still be studied, but must run no other case
};

}  // namespace mlassay
