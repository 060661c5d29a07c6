#include "run/replay.h"

#include "run/accuracy.h"
#include "run/test_run.h"

namespace mlassay {
namespace {

/// A finding about all of a service's answers has no one case to run.
TargetOutcome examine_again(Workspace& workspace, const Target& target, const std::string& id,
                            Cancellation& cancellation) {
    TargetOutcome outcome = test_target(workspace, workspace.worker(0), target, {}, {}, [] {});
    if (workspace.settings().answers != "solved")
        AccuracyStage(workspace, cancellation).run({&target}, {&outcome}, 1, kNever);
    const auto is_unmeasured = [](const ClauseAccuracy& clause) { return !clause.not_measured.empty(); };
    if (!outcome.result.accuracy.empty() && std::ranges::all_of(outcome.result.accuracy, is_unmeasured)) {
        outcome.result.status = Status::blocked;
        outcome.result.reason = outcome.result.accuracy[0].not_measured;
    }
    std::erase_if(outcome.findings, [&](const Finding& finding) { return finding.id != id; });
    return {std::move(outcome.result), std::move(outcome.findings)};
}

}  // namespace

void add_selector(std::vector<Selector>& selectors, const fs::path& root, const StoredFinding& stored) {
    const std::size_t separator = stored.target.find("::");
    const fs::path file = root / stored.target.substr(0, separator);
    if (is_file(file)) selectors.push_back({file, stored.target.substr(separator + 2), true});
}

TargetOutcome replay_finding(Workspace& workspace, const StoredFinding& stored, Cancellation& cancellation) {
    Results ignored;
    const std::vector<Listing> listings = list_with_discoveries(workspace, ignored);
    const std::string file = stored.target.substr(0, stored.target.find("::"));
    for (const Listing& listing : listings) {
        if (listing.result.name != stored.target && listing.result.name != file) continue;
        if (listing.target && stored.stored_case.is_null())
            return examine_again(workspace, *listing.target, stored.id, cancellation);
        if (listing.target) return replay_target(workspace, workspace.worker(0), *listing.target, stored);
        return {{stored.target, listing.result.place, listing.result.status, listing.result.reason, 0, {}, true}};
    }
    return {{stored.target, {file, 1}, Status::skipped, "it is no longer there", 0, {}, true}};
}

}  // namespace mlassay
