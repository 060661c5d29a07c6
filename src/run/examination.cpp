#include "run/examination.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "model/stored_case.h"
#include "run/suspects.h"
#include "search/explorer.h"

namespace mlassay {
namespace {

// Nobody asked for an unannotated function to be tested, and it may well be a whole training run.
constexpr std::size_t kUnannotatedRepeats = 3;
// The rest of a target's time is for shrinking.
constexpr double kSearchShare = 0.75;

std::optional<Case> restore(const StoredFinding& stored, const Signature& signature, const Catalogue& catalogue) {
    return restore_case(stored.stored_case, signature.domain, [&](const std::string& name) {
        const ServiceCall* call = catalogue.call_named(name);
        return call != nullptr ? call->answers : nullptr;
    });
}

/// Runs `work`, and turns each way in which a target can be untestable into its result.
template <typename Work>
TargetOutcome guarded(const Target& target, Work work) {
    TargetOutcome outcome{{target.name, target.place(), Status::skipped, "the run was interrupted", 0, {}, true}};
    try {
        work(outcome);
    } catch (const Untestable& reason) {
        outcome.result.reason = reason.what();
        outcome.result.was_expected = target.annotated || !target.service_calls.empty();
    } catch (const ImportFailure& reason) {
        outcome.result.status = Status::blocked;
        outcome.result.reason = reason.what();
        outcome.import_failed = reason.is_the_modules_fault;
    } catch (const AnnotationError& error) {
        const Problem& problem = outcome.problems.emplace_back(error.problem());
        outcome.result.status = Status::blocked;
        outcome.result.reason = fmt::format("a wrong annotation at {}: {}", problem.place.text(), problem.message);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the result already says so
    }
    return outcome;
}

class Examination {
public:
    Examination(const Workspace& workspace, Subject& subject, const Target& target, const Signature& signature)
        : workspace_(workspace),
          subject_(subject),
          target_(target),
          signature_(signature),
          explorer_(signature.domain, target.literals, combine(workspace.settings().seed, hash_text(target.name)),
                    repeats()),
          tally_(target, signature, workspace.settings()),
          suspects_(subject, signature, workspace.settings()) {}

    /// These don't steer the search or count toward its budget, so a seed means the same with and without a store.
    void try_stored(const std::vector<StoredFinding>& stored) {
        for (const StoredFinding& finding : stored) {
            if (const std::optional<Case> known = restore(finding, signature_, workspace_.catalogue()))
                take_note(subject_.run(*known));
        }
    }

    void search(Moment end_of_search, Moment end_of_run, const std::function<void()>& on_case) {
        while (tally_.wants_more()) {
            const std::optional<Case> next = explorer_.next();
            if (!next) return;
            time_ran_out_ = Clock::now() >= (has_run_ ? end_of_search : end_of_run);
            if (time_ran_out_) return;
            subject_.set_deadline(std::min(end_of_run, std::max(end_of_search, after_seconds(1))));
            const Evaluation evaluation =
                subject_.run(*next, [&](const Domain& answers) { return explorer_.answer(answers); });
            subject_.set_deadline(kNever);  // a failure that was seen in time is always confirmed
            has_run_ = true;
            time_ran_out_ = evaluation.verdict.kind == Verdict::Kind::ran_out && Clock::now() >= end_of_search;
            explorer_.learn(evaluation.ran, evaluation.trace, evaluation.verdict.kind);
            tally_.add(evaluation);
            if (evaluation.verdict.kind != Verdict::Kind::rejected) on_case();
            take_note(evaluation);
        }
    }

    void refine(Moment deadline) { suspects_.refine_all(tally_, explorer_.passing_cases(), deadline); }

    void conclude(TargetOutcome& outcome, bool was_cancelled) const {
        outcome.findings = suspects_.findings();
        outcome.flaky = suspects_.flaky();
        count_branches(outcome);
        if (was_cancelled && tally_.passed() == 0 && outcome.findings.empty()) return;
        if (was_cancelled && !has_run_) return;
        tally_.conclude(outcome.result, time_ran_out_);
        if (!measures_coverage_ && outcome.result.status == Status::tested) {
            outcome.result.reason += outcome.result.reason.empty() ? "" : "; ";
            outcome.result.reason += "its code fails with coverage probes in it, so it ran without them";
        }
    }

private:
    [[nodiscard]] std::size_t repeats() const {
        if (target_.kind == Target::Kind::module) return 1;
        return target_.annotated ? workspace_.settings().cases : kUnannotatedRepeats;
    }

    void take_note(const Evaluation& evaluation) {
        hits_.insert(evaluation.trace.hits.begin(), evaluation.trace.hits.end());
        if (evaluation.verdict.kind != Verdict::Kind::failed || suspects_.examine(evaluation) || !measures_coverage_)
            return;
        // It did not recur. If it does with the probes back in, they are its cause, and would hide everything after it.
        const std::string& id = evaluation.verdict.finding.id;
        const auto fails_with_probes = [&] {
            const Verdict verdict = subject_.run(evaluation.ran).verdict;
            subject_.restart(true);
            return verdict.kind == Verdict::Kind::failed && verdict.finding.id == id;
        };
        if (tally_.passed() > 0 || !fails_with_probes() || !fails_with_probes()) return;
        suspects_.dismiss(id);
        measures_coverage_ = false;
        subject_.restart(false);
    }

    /// A function that the call graph missed counts once one of its branches is hit.
    void count_branches(TargetOutcome& outcome) const {
        if (!measures_coverage_) return;
        outcome.branches = target_.branches;
        for (const Probe& hit : hits_) {
            const Outline* outline = workspace_.index().outline(hit.file);
            if (outline == nullptr) continue;
            for (const Function& function : outline->functions) {
                const bool is_other_module = function.name == kModuleBody && !target_.branches.contains(hit);
                if (is_other_module || !std::ranges::binary_search(function.branches, hit.number)) continue;
                for (const int number : function.branches) outcome.branches.insert({hit.file, number});
                outcome.covered.insert(hit);
            }
        }
        outcome.result.branches = {outcome.covered.size(), outcome.branches.size()};
    }

    const Workspace& workspace_;
    Subject& subject_;
    const Target& target_;
    const Signature& signature_;
    Explorer explorer_;
    Tally tally_;
    Suspects suspects_;
    std::set<Probe> hits_;
    bool measures_coverage_ = subject_.has_probes();
    bool has_run_ = false;
    bool time_ran_out_ = false;
};

}  // namespace

TargetOutcome test_target(const Workspace& workspace, Worker& worker, const Target& target,
                          const std::vector<StoredFinding>& stored, TimeBudget time,
                          const std::function<void()>& on_case) {
    const auto after_share = [&](double share) {
        return time.end_of_run == kNever ? kNever : after_seconds(-seconds_since(time.end_of_run) * share);
    };
    TargetOutcome result = guarded(target, [&](TargetOutcome& outcome) {
        Subject subject(workspace, worker, target, time.end_of_run);
        const Signature& signature = subject.load(true);
        outcome.problems = signature.warnings;
        const Moment end_of_search = after_share(time.share * kSearchShare);
        const Moment end = after_share(time.share);
        Examination test(workspace, subject, target, signature);
        bool was_cancelled = false;
        try {
            test.try_stored(stored);
            test.search(end_of_search, time.end_of_run, on_case);
            test.refine(end);
        } catch (const Cancelled&) {
            was_cancelled = true;
        }
        test.conclude(outcome, was_cancelled);
    });
    if (result.import_failed && Clock::now() >= time.end_of_run) {
        result.result.status = Status::skipped;
        result.result.reason = "the time ran out during its import: raise --time";
    }
    return result;
}

TargetOutcome replay_target(const Workspace& workspace, Worker& worker, const Target& target,
                            const StoredFinding& stored) {
    return guarded(target, [&](TargetOutcome& outcome) {
        Subject subject(workspace, worker, target, kNever);
        const std::optional<Case> known = restore(stored, subject.load(false), workspace.catalogue());
        const Verdict verdict = known ? subject.run(*known).verdict : Verdict{Verdict::Kind::rejected, "", {}};
        TargetResult& result = outcome.result;
        result.status = verdict.kind == Verdict::Kind::blocked || verdict.kind == Verdict::Kind::ran_out
                            ? Status::blocked
                            : Status::tested;
        result.cases = 1;
        result.reason = verdict.reason;
        if (verdict.kind == Verdict::Kind::rejected) result.reason = "its annotations no longer allow the stored input";
        if (verdict.kind == Verdict::Kind::ran_out) result.reason = "the case did not end within --case-time";
        if (verdict.kind == Verdict::Kind::failed) outcome.findings.push_back(verdict.finding);
    });
}

}  // namespace mlassay
