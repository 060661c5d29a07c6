#include "commands/testing.h"

#include "accuracy/accuracy.h"
#include "base/error.h"
#include "base/text.h"
#include "ci/shards.h"
#include "commands/exhibits.h"
#include "examine/census_taking.h"
#include "examine/merging.h"
#include "examine/schedule.h"
#include "judge/kinds/table.h"
#include "report/json_report.h"
#include "report/progress.h"
#include "scan/prelude.h"
#include "source/stored_fix.h"
#include "worker/confinement.h"

namespace mlassay {
namespace {

/// The realistic inputs that a finding on accuracy rests on. Null for any other.
Json tried_for(const Finding& finding, const std::vector<ClauseAccuracy>& clauses) {
    const ClauseAccuracy* own = nullptr;
    for (const ClauseAccuracy& clause : clauses) {
        const Place& place = finding.frame.place;
        // A decision on a sentiment is listed under its first clause.
        const bool is_in_decision = finding.kind == kPoorThreshold.name && !clause.recall &&
                                    clause.place.file == place.file && clause.place.line <= place.line &&
                                    (own == nullptr || own->place < clause.place);
        if (is_in_decision || (finding.recall && clause.recall == finding.recall && clause.place == place))
            own = &clause;
    }
    if (own == nullptr) return {};
    Json tried;
    for (const TriedInput& input : own->inputs) {
        if (input.was_meant)
            tried.push_back({{"name", input.name},
                             {"label", input.label},
                             {"taken", input.was_taken},
                             {"case", input.stored_case}});
    }
    return tried;
}

/// The store of a run that goes on without one where it can't be had, and says so.
class Memory {
public:
    explicit Memory(const Workspace& workspace)
        : root_(workspace.index().root()),
          settings_{{"folder", workspace.folder()},
                    {"python", workspace.python().string()},
                    {"data", workspace.settings().data.string()},
                    {"answers", workspace.settings().answers},
                    {"catalogues", workspace.settings().catalogues},
                    {"media", workspace.settings().media},
                    {"recordings", workspace.settings().recordings},
                    {"offline", workspace.settings().offline},
                    {"inputs", std::to_string(workspace.settings().inputs)},
                    {"recall", fmt::to_string(workspace.settings().recall)},
                    {"seed", std::to_string(workspace.settings().seed)},
                    {"fixture", workspace.settings().fixture_file.string()},
                    {"fixture_function", workspace.settings().fixture_function},
                    {"limits", changed_limits(workspace.settings().limits)},
                    {"memory", std::to_string(workspace.settings().memory)}} {}

    std::vector<StoredFinding> recall(const std::string& target) {
        std::vector<StoredFinding> stored;
        if (Store::exists_in(root_)) use([&](Store& store) { stored = store.of_target(target); });
        return stored;
    }

    void remember(const Target& target, const TargetOutcome& outcome) {
        use([&](Store& store) {
            // A run that did not get to test it says nothing of what it had.
            if (outcome.result.status == Status::tested) {
                store.outdate(target.name);
                store.save_examples(target.name, settings_, outcome.examples);
            }
            for (const Finding& finding : outcome.findings) {
                Json settings = settings_;
                settings["finding"] = json_finding(finding);
                if (Json tried = tried_for(finding, outcome.result.accuracy); !tried.is_null())
                    settings["tried"] = std::move(tried);
                if (!finding.fix.empty()) settings["fix"] = storable_fix(root_, finding.fix);
                store.save(finding, settings);
            }
        });
    }

    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    template <typename Work>
    void use(Work work) {
        const std::scoped_lock lock(mutex_);
        try {
            if (!store_ && failure_.empty()) store_ = std::make_unique<Store>(root_);
            if (store_) work(*store_);
        } catch (const Error& error) {
            failure_ = error.what();
        }
    }

    fs::path root_;
    Json settings_;
    std::mutex mutex_;
    std::unique_ptr<Store> store_;
    std::string failure_;
};

/// Spares the other targets of a module from meeting the same failure, which may take the whole time limit.
class BrokenImports {
public:
    [[nodiscard]] std::string reason_for(const Target& target) {
        const std::scoped_lock lock(mutex_);
        const auto found = reasons_.find(key_of(target));
        return found == reasons_.end() || target.form == Target::Form::module ? "" : found->second;
    }

    void add(const Target& target, const std::string& reason) {
        const std::scoped_lock lock(mutex_);
        reasons_.emplace(key_of(target), reason);
    }

private:
    static std::string key_of(const Target& target) {
        // A network needs only its file's definitions.
        std::string key = target.module.file + (target.kind == TargetKind::network ? " in part" : "");
        for (const Module& module : target.annotation_modules) key += "\n" + module.file;
        return key;
    }

    std::mutex mutex_;
    std::map<std::string, std::string> reasons_;
};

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

void test_all(Workspace& workspace, Moment deadline, Cancellation& cancellation, Results& results) {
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
    Memory memory(workspace);
    BrokenImports broken_imports;
    std::optional<Progress> progress(targets.size());
    const std::size_t workers = workspace.jobs();
    for_each_target(targets, workers, cancellation, [&](std::size_t worker, std::size_t index, double share) {
        const Target& target = *targets[index];
        TargetOutcome& outcome = outcomes[positions[index]];
        progress->started(target.name);
        if (const std::string reason = broken_imports.reason_for(target); !reason.empty()) {
            outcome.result = {target.name, target.place(), Status::blocked, reason, 0, {}, true};
        } else if (Clock::now() >= deadline) {
            outcome.result.reason = "the time ran out before its turn: raise --time";
            outcome.result.time_ran_out = true;
        } else {
            outcome = test_target(
                workspace, workspace.worker(worker), target, memory.recall(target.name), {deadline, share},
                [&] { progress->ran_case(); }, census.request());
            if (outcome.import_failed && outcome.result.status == Status::blocked)
                broken_imports.add(target, outcome.result.reason);
            memory.remember(target, outcome);
        }
        progress->finished(outcome.result, outcome.findings.size());
    });

    progress.reset();

    if (accuracy) {
        std::vector<TargetOutcome*> own;
        own.reserve(positions.size());
        for (const std::size_t position : positions) own.push_back(&outcomes[position]);
        accuracy->run(targets, own, workers, end_of_run);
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
