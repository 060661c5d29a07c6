#include "examine/examination.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "examine/branches.h"
#include "examine/schedule.h"
#include "inputs/attempt.h"
#include "model/made_up.h"
#include "model/stored_case.h"

namespace mlassay {
namespace {

// Nobody asked for an unannotated function to be tested, and it may well be a whole training run.
constexpr std::size_t kUnannotatedRepeats = 3;
// The solver gets its turns when these percentages of the cases are done. Each costs an import of the target.
constexpr std::array<std::size_t, 3> kTurnsOfSolver{25, 60, 85};
// Code that sets itself up on its first call gets this many first calls. More could mean loading a model every time.
constexpr std::size_t kMostFirstCalls = 20;
// The first case is the emptiest, so code without branches needs a few ordinary ones tracked too.
constexpr std::size_t kSamples = 3;
// Solved cases that come out invalid, in a row, before solving for the preconditions is given up.
constexpr int kMostMisfires = 30;
// A search goes on past its deadline for at most this many cases, where a verdict needs them. It is --cases' default.
constexpr std::size_t kMostOwedCases = 100;

Settings settings_for(Settings settings, const Target& target) {
    // Each of a script's cases may be a whole training run.
    const bool is_script = target.form == Target::Form::module && !target.has_world();
    const std::size_t share = is_script || is_side_entry(target) ? 4 : 1;
    settings.cases = (settings.cases + share - 1) / share;
    return settings;
}

std::vector<Literal> literals_of(const Target& target, const Subject& subject) {
    std::vector<Literal> literals = target.literals;
    for (const Function& function :
         subject.library_outline() ? subject.library_outline()->functions : std::vector<Function>{})
        literals.insert(literals.end(), function.mentions.literals.begin(), function.mentions.literals.end());
    return literals;
}

std::size_t repeats_of(const Target& target, const Settings& settings) {
    if (target.form == Target::Form::module) return 1;
    return target.is_annotated() ? settings.cases : kUnannotatedRepeats;
}

}  // namespace

Examination::Examination(const Workspace& workspace, Subject& subject, const Target& target, const Signature& signature,
                         const NetworkInputs& learned, Listener listener)
    : workspace_(workspace),
      settings_(settings_for(workspace.settings(), target)),
      subject_(subject),
      target_(target),
      signature_(signature),
      learned_(learned),
      listener_(std::move(listener)),
      explorer_(signature.domain, literals_of(target, subject),
                combine(workspace.settings().seed, hash_text(target.name)), repeats_of(target, workspace.settings())),
      solver_(workspace.solver().value_or(""), workspace.cancellation()),
      concolic_(literals_of(target, subject), combine(hash_text(target.name), workspace.settings().seed),
                [this](const std::string& commands) {
                    lacked_solver_ = !workspace_.solver();
                    return lacked_solver_ ? std::nullopt : solver_.exchange(commands);
                }),
      answer_conditions_(workspace.index(), workspace.catalogue()),
      tally_(target, signature, settings_),
      suspects_(subject, signature, workspace.settings(), learned),
      meta_device_(settings_, learned) {
    // A decoy may turn out to be the cause, which only the last cases tell.
    if (!subject.worker().has_decoys()) suspects_.announce_to(listener_.on_confirmed);
}

void Examination::try_stored(const std::vector<StoredFinding>& stored) {
    for (const StoredFinding& finding : stored) {
        if (const std::optional<Case> known = restore(finding, signature_, workspace_.catalogue()))
            take_note(subject_.run(*known, {.mode = drawing_mode_}), drawing_mode_);
    }
}

void Examination::search(Moment end_of_search, Moment end_of_run) {
    end_of_search_ = end_of_search;
    end_of_run_ = end_of_run;
    for (const Json& first : learned_.first_cases) {
        const std::optional<Case> known = restore({"", "", {}, first}, signature_, workspace_.catalogue());
        if (!known || !has_time() || !explorer_.claim(*known)) continue;
        const Evaluation evaluation = run(*known, drawing_mode_);
        if (evaluation.verdict.kind == Verdict::Kind::failed)
            suspects_.note_single_change(evaluation.verdict.finding.id);
        count(evaluation, drawing_mode_);
        checking_.try_on(evaluation, end_of_search_);
    }
    const std::size_t cases = settings_.cases;
    const auto is_in_time = [this] { return has_time(); };
    for (const std::size_t percent : kTurnsOfSolver) {
        if (!draw((cases * percent / 100) + 1, can_track_)) return;
        solve();
        if (percent == kTurnsOfSolver[1])
            conversing_.experiment(
                conversation_runner(), [this](const Domain& answers) { return explorer_.answer(answers); }, is_in_time);
    }
    draw(cases, false);
    constexpr std::size_t kCasesForOneSweep = 25;
    conversing_.sweep(conversation_runner(), explorer_.pioneers(), 1 + (cases / kCasesForOneSweep), is_in_time);
}

Conversing::Run Examination::conversation_runner() {
    return [this](const Case& planned, Mode mode, const AnswerSource& answers, bool counts) {
        Evaluation evaluation = run(planned, mode, answers);
        if (counts) take_note(evaluation, mode);
        return evaluation;
    };
}

bool Examination::draw(std::size_t cases, bool may_starve) {
    std::deque<Case> planned;
    while (tally_.valid() < cases && goes_on() && !(may_starve && explorer_.is_starved())) {
        if (planned.empty()) planned = explorer_.next_few(cases - tally_.valid());
        if (planned.empty()) return false;
        for (const Evaluation& evaluation : run_some(planned)) {
            if (evaluation.trace.ending == Ending::unmet) last_rejected_ = evaluation.ran;
            if (evaluation.trace.initialised && first_calls_++ < kMostFirstCalls) subject_.end_process();
            count(evaluation, drawing_mode_);
        }
    }
    return true;
}

std::vector<Evaluation> Examination::run_some(std::deque<Case>& planned) {
    std::vector<Evaluation> evaluations;
    if (!meta_device_.serves(tally_.valid() + planned.size()))
        evaluations = subject_.run_batch(planned, drawing_mode_, end_of_search_);
    if (evaluations.empty()) {
        evaluations.push_back(run(planned.front(), drawing_mode_));
        planned.pop_front();
    }
    return evaluations;
}

bool Examination::goes_on() {
    // Building a large model again would only draw its weights again.
    if (target_.kind == TargetKind::plain && meta_device_.weights() > kManyWeights) return false;
    return tally_.wants_more() && !meta_device_.is_too_costly(tally_.valid()) && has_time();
}

void Examination::solve() {
    const auto may_track = [&] { return can_track_ && goes_on(); };
    const bool is_starved = explorer_.is_starved();
    if (may_track() && last_rejected_ && is_starved) run_tracked(*std::exchange(last_rejected_, std::nullopt), false);
    for (int misfires = 0; may_track() && misfires < kMostMisfires;) {
        std::optional<Case> next = concolic_.next();
        if (!next && pioneers_tracked_ < explorer_.pioneers().size()) {
            run_tracked(Case(explorer_.pioneers()[pioneers_tracked_++]), false);
            continue;
        }
        if (!next && samples_tracked_ < std::min(kSamples, explorer_.passing_cases().size())) {
            run_tracked(Case(explorer_.passing_cases()[explorer_.passing_cases().size() - ++samples_tracked_]), false);
            continue;
        }
        if (!next) next = approach_.next();
        if (!next && is_starved) {
            // Drawing would find no more, so the solver supplies the rest of the cases.
            const std::optional<Case> drawn = explorer_.next();
            if (drawn) next = concolic_.next_valid(*drawn);
        }
        if (!next) return;
        const std::size_t before = tally_.valid();
        if (explorer_.claim(*next)) run_tracked(*next, true);
        misfires = tally_.valid() > before ? 0 : misfires + 1;
    }
}

bool Examination::has_time() {
    time_ran_out_ |= Clock::now() >= (has_run_ ? end_of_search_ : end_of_run_);
    return !time_ran_out_ || owes_cases();
}

bool Examination::owes_cases() const {
    if (end_of_search_ == kNever || tally_.valid() >= kMostOwedCases || Clock::now() >= subject_.end_of_grace())
        return false;
    if (tally_.passed() == 0 && suspects_.awaits_passing_case()) return true;
    // These hold only as long as no case shows otherwise.
    const Trace nothing;
    const Evidence evidence = subject_.evidence(nothing, true);
    return !answer_conditions_.findings(evidence, {}).empty() || !call_habits_.findings(evidence).empty();
}

Evaluation Examination::run(const Case& planned, Mode mode) {
    return run(planned, mode, [this](const Domain& answers) { return explorer_.answer(answers); });
}

Evaluation Examination::run(const Case& planned, Mode mode, const AnswerSource& answers) {
    const Moment deadline =
        owes_cases() ? subject_.end_of_grace() : std::min(end_of_run_, std::max(end_of_search_, after_seconds(1)));
    Evaluation evaluation = meta_device_.run(tally_.valid(), [&](Device device) {
        return subject_.run(planned, {.mode = mode, .deadline = deadline, .answers = answers, .device = device});
    });
    has_run_ = true;
    time_ran_out_ |= evaluation.verdict.kind == Verdict::Kind::ran_out && Clock::now() >= end_of_search_;
    return evaluation;
}

void Examination::run_tracked(const Case& planned, bool counts) {
    const Evaluation evaluation = run(planned, Mode::tracked);
    const Study study = [&](const Json& question) { return subject_.study(question); };
    concolic_.learn(evaluation.ran, evaluation.trace, study);
    conversing_.observe_conditions(evaluation);
    approach_.learn(evaluation.ran, evaluation.trace.gaps);
    answer_conditions_.observe(evaluation.ran, evaluation.trace, study);
    if (workspace_.settings().answers != "solved") goals_.observe(evaluation.ran, evaluation.trace, study);
    if (evaluation.trace.was_killed() || evaluation.trace.ending == Ending::lost) {
        // Tracking may be the cause, and would cost as much again, so the case is run as drawn ones are.
        can_track_ = false;
        if (counts && has_time()) count(run(planned, drawing_mode_), drawing_mode_);
    } else if (counts) {
        const bool is_up_to_date = pioneers_tracked_ == explorer_.pioneers().size();
        count(evaluation, Mode::tracked);
        if (is_up_to_date) pioneers_tracked_ = explorer_.pioneers().size();
    }
}

void Examination::count(const Evaluation& evaluation, Mode mode) {
    explorer_.learn(evaluation.ran, evaluation.trace, evaluation.verdict.kind);
    tally_.add(evaluation);
    examples_.offer(evaluation);
    conversing_.observe(evaluation);
    if (evaluation.trace.left_running) ++left_running_;
    for (const CallMade& call : evaluation.calls) calls_.insert(call.call);
    if (evaluation.verdict.kind == Verdict::Kind::passed) call_habits_.observe(evaluation.calls, evaluation.answers);
    if (evaluation.verdict.kind != Verdict::Kind::rejected) listener_.on_case();
    take_note(evaluation, mode);
}

void Examination::take_note(const Evaluation& evaluation, Mode mode) {
    hits_.insert(evaluation.trace.hits.begin(), evaluation.trace.hits.end());
    if (evaluation.verdict.is_provisional) provisional_.try_emplace(evaluation.trace.last_place(), evaluation);
    if (evaluation.verdict.kind != Verdict::Kind::failed || suspects_.examine(evaluation, mode) || mode != Mode::probed)
        return;
    // It did not recur. If it does with the probes back in, they are its cause, and would hide everything after it.
    const std::string& id = evaluation.verdict.finding.id;
    const auto fails_with_probes = [&] {
        const Verdict verdict = subject_.run(evaluation.ran, {.mode = Mode::probed}).verdict;
        subject_.end_process();
        return verdict.kind == Verdict::Kind::failed && verdict.finding.id == id;
    };
    if (tally_.passed() > 0 || !fails_with_probes() || !fails_with_probes()) return;
    suspects_.dismiss(id);
    drawing_mode_ = Mode::plain;
    can_track_ = false;
}

void Examination::judge_provisional_again() {
    if (!subject_.experiments().knows_dispensable()) return;
    for (const auto& [place, blocked] : std::exchange(provisional_, {})) {
        const Evaluation again = subject_.run(blocked.ran, {.mode = drawing_mode_});
        if (again.verdict.kind == Verdict::Kind::blocked) continue;
        tally_.replace(blocked, again);
        take_note(again, drawing_mode_);
    }
}

void Examination::refine(Moment deadline) {
    judge_provisional_again();
    const std::vector<Case>& passing = explorer_.passing_cases();
    checking_.finish(passing, meta_device_.is_large(), deadline);
    suspects_.refine_all(tally_, passing, deadline);
    suspects_.repair_all(passing.empty() ? std::nullopt : std::optional(passing.front()), deadline);
    if (suspects_.explain_all(tally_, deadline)) suspects_.refine_all(tally_, passing, deadline);
}

void Examination::drop_failures_of_decoys(Worker& worker) {
    if (!worker.has_decoys()) return;
    substitutes_before_secrets_ = subject_.substitutes();
    suspects_.drop_if([&](const Evaluation& failure) {
        if (failure.trace.was_killed()) return false;
        worker.lend_secrets();
        const Verdict verdict = subject_.run(failure.ran, {.mode = Mode::plain, .needs_clean_process = true}).verdict;
        subject_.end_process();
        const Finding& finding = failure.verdict.finding;
        if (verdict.kind == Verdict::Kind::ran_out || verdict.finding.id == finding.id) return false;
        caused_by_decoys_.push_back(finding.title + " at " + finding.frame.place.text());
        return true;
    });
}

void Examination::conclude(TargetOutcome& outcome, bool was_cancelled) const {
    outcome.findings = suspects_.findings();
    for (Finding& finding : outcome.findings) {
        // A rule is checked on cases that pass, so with one the code after the crash has run.
        if (tally_.passed() == 0 && finding.rule.empty() && finding.kind == kCrash.name && !target_.has_world())
            finding.remarks.emplace_back("hides", "no case got to the end, so the code after this is untested");
    }
    outcome.flaky = suspects_.flaky();
    outcome.lacked_solver = lacked_solver_;
    if (was_cancelled && (!has_run_ || (tally_.passed() == 0 && outcome.findings.empty()))) return;
    tally_.conclude(outcome.result, time_ran_out_);
    outcome.was_cut_short = time_ran_out_ || (end_of_run_ != kNever && suspects_.was_cut_short());
    outcome.has_open_verdict = suspects_.has_open_verdict();
    outcome.result.calls = calls_;
    outcome.examples = examples_.cases();
    outcome.result.substitutes = substitutes_before_secrets_.value_or(subject_.substitutes());
    if (outcome.result.status != Status::tested) return;
    const auto remark = [&](const std::string& text) {
        outcome.result.reason += (outcome.result.reason.empty() ? "" : "; ") + text;
    };
    if (suspects_.was_cut_short())
        remark(end_of_run_ == kNever
                   ? "its cases are too slow for a failure to be fully shrunk and explained"
                   : "its share of --time was too short for a failure to be fully shrunk and explained");
    outcome.result.checks = checking_.made();
    for (const std::string& gap : checking_.gaps()) remark(gap);
    if (left_running_ > 0)
        remark(fmt::format("a thread or process was still running after {}, and was not followed to its end",
                           count_of(left_running_, "case")));
    for (const std::string& failure : suspects_.caused_by_stubs())
        remark("a stub's value caused " + failure + ", which is left out");
    for (const std::string& failure : caused_by_decoys_)
        remark("a decoy in place of a secret caused " + failure + ", which is left out: set a test key with --fixture");
    if (tally_.passed() == 0 && outcome.findings.empty() && !caused_by_decoys_.empty()) {
        outcome.result.status = Status::blocked;
        return;
    }
    if (calls_.empty() && !target_.service_calls.empty()) remark("no case got as far as a service's call");
    if (calls_.empty() && tally_.passed() == 0 && outcome.findings.empty() && !suspects_.caused_by_stubs().empty()) {
        outcome.result.status = Status::blocked;
        outcome.result.reason += ": give it real values with an annotation or --fixture";
        return;
    }
    if (drawing_mode_ == Mode::plain) {
        remark("its code fails with coverage probes in it, so it ran without them");
        return;
    }
    if (const std::string device = meta_device_.remark(tally_.valid()); !device.empty()) remark(device);
    const Outlines outlines = [&](const std::string& file) {
        const std::optional<Outline>& library = subject_.library_outline();
        return library && library->file == file ? &*library : workspace_.index().outline(file);
    };
    count_branches(outlines, target_, hits_, outcome);
    outcome.goals = goals_.all();
    outcome.caused_by_stubs = suspects_.caused_by_stubs();
    std::ranges::copy(caused_by_decoys_, std::back_inserter(outcome.caused_by_stubs));
    std::set<Place> uncovered;
    for (const auto& [probe, branch] : outcome.uncovered) uncovered.insert(branch.place);
    const Trace nothing;
    const Evidence evidence = subject_.evidence(nothing, true);
    std::vector<Finding> unrefuted = answer_conditions_.findings(evidence, uncovered);
    std::ranges::move(call_habits_.findings(evidence), std::back_inserter(unrefuted));
    std::ranges::move(conversing_.findings(), std::back_inserter(unrefuted));
    for (Finding& finding : unrefuted) {
        if (time_ran_out_ && Clock::now() >= subject_.end_of_grace()) {
            outcome.has_open_verdict |= finding.severity != Severity::note;
            assess(finding, {Doubt::no_time_to_tell});
        }
        outcome.findings.push_back(std::move(finding));
    }
    explain_uncovered(outlines, concolic_, outcome);
}

std::optional<Case> restore(const StoredFinding& stored, const Signature& signature, const Catalogue& catalogue) {
    return restore_case(stored.stored_case, signature.domain, [&](const std::string& name) {
        const ServiceCall* call = catalogue.call_named(name);
        return call != nullptr ? call->answers : made_up_domain(name);
    });
}

}  // namespace mlassay
