#include "examine/target_job.h"

#include <fmt/format.h>

#include "examine/examination.h"
#include "inputs/network_learning.h"
#include "inputs/observation.h"

namespace mlassay {
namespace {

// The rest of a target's time is for shrinking.
constexpr double kSearchShare = 0.75;

bool is_beside_selection(const Finding& finding, const Target& target) {
    const auto is_in_it = [&](const Frame& frame) { return frame.place.file == target.tested_file; };
    return !target.tested_file.empty() && !is_in_it(finding.frame) && std::ranges::none_of(finding.callers, is_in_it);
}

/// Runs `work`, and turns each way in which a target can be untestable into its result.
template <typename Work>
TargetOutcome guarded(const Target& target, Work work) {
    TargetOutcome outcome{{target.name, target.place(), Status::skipped, "the run was interrupted", 0, {}, true}};
    try {
        work(outcome);
    } catch (const Untestable& reason) {
        outcome.result.reason = reason.what();
        outcome.result.time_ran_out = dynamic_cast<const OutOfTime*>(&reason) != nullptr;
        outcome.result.was_expected = target.is_annotated() || target.is_network() || !target.service_calls.empty();
    } catch (const ImportFailure& reason) {
        outcome.result.status = Status::blocked;
        outcome.result.reason = reason.what();
        outcome.import_failed = reason.is_the_modules_fault;
    } catch (const AnnotationError& error) {
        const Problem& problem = outcome.problems.emplace_back(error.problem());
        outcome.result.status = Status::blocked;
        outcome.result.reason = fmt::format("a wrong annotation at {}: {}", problem.place.text(), problem.message);
    } catch (const Json::exception& error) {
        outcome.result.status = Status::blocked;
        outcome.result.reason = fmt::format("its worker sent a message of the wrong form ({})", error.what());
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the result already says so
    }
    return outcome;
}

}  // namespace

TargetOutcome test_target(const Workspace& workspace, Worker& worker, const Target& target,
                          const std::vector<StoredFinding>& stored, TimeBudget time, const Listener& listener,
                          const Json& counted) {
    const auto after_share = [&](double share) {
        return time.end == kNever ? kNever : after_seconds(-seconds_since(time.end) * share);
    };
    TargetOutcome result = guarded(target, [&](TargetOutcome& outcome) {
        Subject subject(workspace, worker, target,
                        {.end_of_run = time.end, .counted = counted, .end_of_all = time.end_of_all});
        const Signature& signature = subject.load(Mode::probed);
        const NetworkInputs learned = target.is_network() ? learn_inputs(subject, time.share / 2) : NetworkInputs{};
        outcome.problems = signature.warnings;
        const Moment end_of_search = after_share(time.share * kSearchShare);
        const Moment end = after_share(time.share);
        if (time.grace) subject.end_grace_by(after_seconds(*time.grace + std::max(0.0, -seconds_since(end))));
        const Listener own{listener.on_case, [&](const Finding& finding) {
                               if (!is_beside_selection(finding, target)) listener.on_confirmed(finding);
                           }};
        Examination test(workspace, subject, target, signature, learned, own);
        bool was_cancelled = false;
        try {
            test.try_stored(stored);
            test.search(end_of_search, time.end);
            test.refine(end);
            test.drop_failures_of_decoys(worker);
        } catch (const Cancelled&) {
            was_cancelled = true;
        }
        test.conclude(outcome, was_cancelled);
        for (const std::string& gap :
             outcome.result.status == Status::tested ? gaps_of(learned) : std::vector<std::string>())
            outcome.result.reason += (outcome.result.reason.empty() ? "" : "; ") + gap;
        std::erase_if(outcome.findings, [&](const Finding& finding) { return is_beside_selection(finding, target); });
        for (Finding& finding : outcome.findings) {
            if (!learned.origin.empty()) finding.remarks.emplace_back("inputs learned from", learned.origin);
        }
    });
    if (result.import_failed && Clock::now() >= time.end) {
        result.result.status = Status::skipped;
        result.result.reason = "the time ran out during its import: raise --time";
        result.result.time_ran_out = true;
    }
    return result;
}

}  // namespace mlassay
