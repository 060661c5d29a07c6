#include "commands/testing.h"

#include <fmt/format.h>

#include "accuracy/accuracy.h"
#include "base/text.h"
#include "ci/shards.h"
#include "commands/exhibits.h"
#include "examine/census_taking.h"
#include "examine/merging.h"
#include "scan/prelude.h"
#include "worker/confinement.h"

namespace mlassay {
namespace {

void add_notes(const Workspace& workspace, const std::vector<const Target*>& targets, Results& results) {
    if (!kernel_confines() && !targets.empty()) {
        results.notes.emplace_back(kWithoutLandlock);
    }
    for (const Service& service : workspace.catalogue().services()) {
        for (const ServiceCall& call : service.calls) {
            const auto reaches_it = [&](const Target* target) { return has(target->service_calls, call.name); };
            if (std::ranges::none_of(targets, reaches_it)) continue;
            if (call.settings.contains("note")) results.notes.push_back(call.settings.at("note"));
            if (!call.vocabulary || !call.vocabulary->is_sample()) continue;
            results.notes.push_back(fmt::format(
                "{}'s {} came from a small sample and the code's own texts, so the `unknown-label` check was left out: "
                "give --data a folder with {}",
                service.name, call.vocabulary_source.name, call.vocabulary_source.file));
        }
    }
}

/// A target knows only its uncovered branches by more than their number.
void place_branches(const Index& index, std::vector<Branch>& coverage) {
    for (Branch& branch : coverage) {
        const Outline* outline = index.outline(branch.place.file);
        if (outline == nullptr) continue;
        const BranchPlace& place = outline->branch_places.at(branch.number);
        branch.place.line = place.lines.first;
        branch.outcome = place.outcome;
    }
}

}  // namespace

std::vector<Listing> list_with_discoveries(Workspace& workspace, Results& results) {
    const Index& index = workspace.index();
    std::vector<Discovery> discoveries;
    for (const auto& [file, outline] : index.outlines()) {
        if (!outline.has_indirect_annotations) continue;
        const Target module{.name = file,
                            .module = index.module_of(file),
                            .prelude = prelude_of(index, workspace.catalogue(), {&outline})};
        try {
            for (Discovery& discovery : Subject(workspace, workspace.worker(0), module).discover())
                discoveries.push_back(std::move(discovery));
        } catch (const ImportFailure& reason) {
            if (std::ranges::find(workspace.selections(), file, &Selection::file) == workspace.selections().end())
                continue;
            results.targets.push_back({file, {file, 1}, Status::blocked, reason.what(), 0, {}, true});
            results.targets.back().is_required = true;
        }
    }
    std::vector<Listing> listings =
        list_targets(index, workspace.catalogue(), workspace.selections(), discoveries, workspace.sieve());
    std::vector<std::string> calls;
    for (const Listing& listing : listings) {
        if (listing.target)
            calls.insert(calls.end(), listing.target->service_calls.begin(), listing.target->service_calls.end());
    }
    for (std::string& note : workspace.fetch_vocabularies(calls)) results.notes.push_back(std::move(note));
    return listings;
}

void test_all(Workspace& workspace, Moment deadline, const IsKnown& is_known, Cancellation& cancellation,
              Results& results) {
    std::optional<AccuracyStage> accuracy;
    if (workspace.settings().answers != "solved") accuracy.emplace(workspace, cancellation);
    // Realistic inputs get half of the time.
    const Moment end_of_run = deadline;
    if (accuracy && deadline != kNever) deadline = after_seconds(-seconds_since(deadline) / 2);
    std::vector<Listing> listings = list_with_discoveries(workspace, results);
    keep_own_share(workspace, listings, results);
    std::vector<TargetOutcome> outcomes;
    std::vector<const Target*> targets;
    std::vector<std::size_t> positions;
    for (const Listing& listing : listings) {
        outcomes.push_back({listing.result});
        if (!listing.target) continue;
        outcomes.back().result.status = Status::skipped;
        outcomes.back().result.reason = "the run was interrupted";
        targets.push_back(&*listing.target);
        positions.push_back(outcomes.size() - 1);
    }

    CensusTaker census(workspace);
    RunMemory memory(workspace, targets);
    std::vector<TargetOutcome*> own;
    own.reserve(positions.size());
    for (const std::size_t position : positions) own.push_back(&outcomes[position]);
    look_at_all(workspace, targets, own, memory, {deadline, census.request(), is_known}, cancellation);

    if (accuracy) {
        accuracy->run(targets, own, workspace.jobs(), end_of_run);
        for (std::size_t i = 0; i < targets.size(); ++i) {
            add_scores(*own[i]);
            if (!own[i]->goals.empty()) memory.remember(*targets[i], *own[i]);
        }
        std::ranges::move(accuracy->notes(), std::back_inserter(results.notes));
    } else if (!workspace.settings().media.empty() || !workspace.settings().recordings.empty()) {
        results.notes.emplace_back("--media and --recordings were not used: add --answers recorded, stand-in or live");
    }
    for (std::size_t i = 0; i < listings.size(); ++i) {
        outcomes[i].result.position = listings[i].result.position;
        outcomes[i].result.is_required = listings[i].result.is_required;
        outcomes[i].result.named_as = listings[i].result.named_as;
        census.add(outcomes[i], listings[i].target && !listings[i].target->parsed.empty());
    }
    results.census = census.census();
    merge_outcomes(std::move(outcomes), results);
    place_branches(workspace.index(), results.coverage);
    // The inputs that were made for this run go with the accuracy stage.
    if (workspace.settings().format == "html" || workspace.settings().shard > 0) add_previews(results);
    add_notes(workspace, targets, results);
    if (!memory.failure().empty()) results.notes.push_back("findings can't be stored or replayed: " + memory.failure());
}

}  // namespace mlassay
