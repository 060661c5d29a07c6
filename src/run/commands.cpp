#include "run/commands.h"

#include <set>

#include "base/error.h"
#include "base/text.h"
#include "run/accuracy.h"
#include "run/infer.h"
#include "run/test_run.h"

namespace mlassay {
namespace {

fs::path named_project(const Request& request) {
    if (!is_folder(request.project)) throw Error("--project must be a folder that exists, not `{}`", request.project);
    return fs::canonical(request.project);
}

std::vector<Selector> selectors_of(const Request& request) {
    std::vector<Selector> selectors;
    selectors.reserve(request.targets.size());
    for (const std::string& target : request.targets) selectors.push_back(parse_selector(target));
    if (selectors.empty())
        selectors.push_back({request.project.empty() ? fs::current_path() : named_project(request), ""});
    return selectors;
}

fs::path root_of(const Request& request, const std::vector<Selector>& selectors) {
    return request.project.empty() ? find_project_root(selectors, fs::current_path()) : named_project(request);
}

/// The nearest store, from here upward.
fs::path root_for_replay(const Request& request) {
    if (!request.project.empty()) return named_project(request);
    for (fs::path folder = fs::current_path(); folder.has_filename(); folder = folder.parent_path()) {
        if (Store::exists_in(folder)) return folder;
    }
    return fs::current_path();
}

std::string shell_word(const std::string& word) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    return word.find_first_not_of(kPlain) == std::string::npos ? word : "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string replay_options(const fs::path& root) {
    return root_for_replay({}) == root ? "" : " --project " + shell_word(relative_to(fs::current_path(), root));
}

/// Runs a command's work, which a signal may cut short.
template <typename Work>
Response respond(const Request& request, const fs::path& root, const CommandLineOptions& options,
                 const Cancellation& cancellation, Work work) {
    const Moment start = Clock::now();
    Response response;
    response.settings = read_settings(root, options, response.results.problems);
    response.settings.executable = request.executable;
    try {
        work(response.settings, response.results);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the results say so
    }
    response.results.interrupted = cancellation.requested();
    response.results.replay_options = replay_options(root);
    response.results.seed = response.settings.seed;
    response.results.seconds = seconds_since(start);
    return response;
}

std::vector<StoredFinding> find_stored(const fs::path& root, const std::string& id) {
    if (!Store::exists_in(root))
        throw Error("no findings are stored in {}: run `mlassay test` first, or name the project with --project",
                    root.string());
    std::vector<StoredFinding> stored = id.empty() ? std::vector<StoredFinding>{} : Store(root).with_id_prefix(id);
    if (stored.empty()) throw Error("no stored finding has the id `{}`: copy it from the report of `mlassay test`", id);
    if (std::ranges::any_of(stored, [&](const StoredFinding& one) { return one.id != stored[0].id; })) {
        throw Error("several findings have an id that starts with `{}`: give more of it", id);
    }
    return stored;
}

/// The options of the finding's own run, under those that the user gives now.
CommandLineOptions options_for_replay(CommandLineOptions options, const StoredFinding& stored) {
    for (const std::string name : {"python", "data", "memory"}) {
        const std::string value = text_member(stored.settings, name);
        if (!options.contains(name) && (name == "memory" ? !value.empty() : is_file(value) || is_folder(value)))
            options.emplace(name, value);
    }
    if (const std::string file = text_member(stored.settings, "fixture"); is_file(file) && !options.contains("fixture"))
        options.emplace("fixture", file + "::" + text_member(stored.settings, "fixture_function"));
    if (!options.contains("catalogue")) {
        for (const Json& path : member(stored.settings, "catalogues")) {
            if (fs::exists(path.get<std::string>())) options.emplace("catalogue", path.get<std::string>());
        }
    }
    // A replay pays for nothing: what was answered live has been recorded.
    const std::string answers = replace_all(text_member(stored.settings, "answers"), "live", "recorded");
    if (!stored.stored_case.is_null() || is_one_of(answers, {"", "solved"}) || options.contains("answers"))
        return options;
    options.emplace("answers", answers);
    if (member(stored.settings, "offline") == true) options.emplace("offline", "true");
    for (const std::string name : {"inputs", "recall", "seed"}) {
        if (!options.contains(name)) options.emplace(name, text_member(stored.settings, name));
    }
    for (const std::string name : {"media", "recordings"}) {
        if (options.contains(name)) continue;
        for (const Json& path : member(stored.settings, name)) options.emplace(name, path.get<std::string>());
    }
    return options;
}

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

TargetOutcome replay_one(Workspace& workspace, const std::vector<Listing>& listings, const StoredFinding& stored,
                         Cancellation& cancellation) {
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

}  // namespace

Response run_test(const Request& request, Cancellation& cancellation) {
    const std::vector<Selector> selectors = selectors_of(request);
    const fs::path root = root_of(request, selectors);
    return respond(request, root, request.options, cancellation, [&](const Settings& settings, Results& results) {
        const Moment deadline = settings.time ? after_seconds(*settings.time) : kNever;
        Workspace workspace(request.executable, root, settings, selectors, cancellation);
        test_all(workspace, deadline, cancellation, results);
    });
}

Response run_scan(const Request& request, Cancellation& cancellation) {
    const std::vector<Selector> selectors = selectors_of(request);
    const fs::path root = root_of(request, selectors);
    return respond(request, root, request.options, cancellation, [&](const Settings& settings, Results& results) {
        const Workspace workspace(request.executable, root, settings, selectors, cancellation);
        for (Listing& listing : list_targets(workspace.index(), workspace.catalogue(), workspace.selections(), {})) {
            results.targets.push_back(std::move(listing.result));
        }
        for (const auto& [file, outline] : workspace.index().outlines()) {
            if (outline.has_indirect_annotations)
                results.notes.push_back(file +
                                        " applies annotations as it runs, so `mlassay test` may find more targets");
        }
    });
}

Response run_replay(const Request& request, const std::string& id, Cancellation& cancellation) {
    const fs::path root = root_for_replay(request);
    const std::vector<StoredFinding> stored = find_stored(root, id);
    return respond(
        request, root, options_for_replay(request.options, stored[0]), cancellation,
        [&](const Settings& settings, Results& results) {
            // Several targets may have met the same bug, and it is gone only once none of them does.
            std::vector<TargetOutcome> outcomes;
            for (const StoredFinding& one : stored) {
                const std::size_t separator = one.target.find("::");
                const fs::path file = root / one.target.substr(0, separator);
                std::vector<Selector> selectors;
                if (is_file(file)) selectors.push_back({file, one.target.substr(separator + 2), true});
                Workspace workspace(request.executable, root, settings, selectors, cancellation);
                if (is_folder(root / text_member(one.settings, "folder")))
                    workspace.set_folder(text_member(one.settings, "folder"));
                Results ignored;
                outcomes.push_back(replay_one(workspace, list_with_discoveries(workspace, ignored), one, cancellation));
                if (!outcomes.back().findings.empty()) break;
            }
            merge_outcomes(std::move(outcomes), results);
        });
}

FixReport run_infer(const Request& request, bool apply, Cancellation& cancellation) {
    const std::vector<Selector> selectors = selectors_of(request);
    const fs::path root = root_of(request, selectors);
    FixReport report;
    const Response response =
        respond(request, root, request.options, cancellation, [&](const Settings& settings, Results& /*results*/) {
            Workspace workspace(request.executable, root, settings, selectors, cancellation);
            report = infer_annotations(workspace, apply);
        });
    if (response.results.interrupted) throw Error("interrupted, so nothing was changed");
    return report;
}

FixReport run_fix(const Request& request, const std::string& id, bool apply) {
    const fs::path root = root_for_replay(request);
    std::vector<StoredFinding> stored;
    if (!id.empty()) {
        stored = find_stored(root, id);
    } else if (Store::exists_in(root)) {
        stored = Store(root).with_id_prefix("");
    }
    std::set<std::string> seen;
    std::erase_if(
        stored, [&](const StoredFinding& one) { return !one.settings.contains("fix") || !seen.insert(one.id).second; });
    if (stored.empty() && id.empty())
        throw Error("no stored finding in {} has a fix: run `mlassay test` first", root.string());
    if (stored.empty()) throw Error("mlassay has no fix for `{}`", id);
    return deliver_fixes(root, stored, apply);
}

std::string run_recordings(const Request& request) {
    const fs::path root = root_for_replay(request);
    std::string lines;
    for (const Json& recording : Store::exists_in(root) ? Store(root).recordings() : std::vector<Json>{})
        lines += to_text(recording) + "\n";
    if (lines.empty())
        throw Error("no answers are recorded in {}: run `mlassay test --answers live` first", root.string());
    return lines;
}

int exit_status(const Results& results) {
    const auto has_problem = [&](Problem::Topic topic) {
        return std::ranges::any_of(results.problems, [&](const Problem& problem) {
            return problem.severity == Severity::error && problem.topic == topic;
        });
    };
    if (has_problem(Problem::Topic::setting)) return 2;
    if (std::ranges::any_of(results.findings,
                            [](const Finding& finding) { return finding.severity != Severity::note; }))
        return 1;
    const bool ran = std::ranges::find(results.targets, Status::tested, &TargetResult::status) != results.targets.end();
    // Whoever asked for accuracy must not take silence for a pass.
    bool has_clause = false;
    bool was_measured = false;
    for (const TargetResult& target : results.targets) {
        has_clause |= !target.accuracy.empty();
        was_measured |= std::ranges::find(target.accuracy, "", &ClauseAccuracy::not_measured) != target.accuracy.end();
    }
    return ran && has_clause == was_measured && !results.interrupted && !has_problem(Problem::Topic::annotation) ? 0
                                                                                                                 : 2;
}

}  // namespace mlassay
