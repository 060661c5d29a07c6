#include "commands/commands.h"

#include <iostream>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "ci/baseline.h"
#include "ci/ignore_comments.h"
#include "ci/shards.h"
#include "commands/exhibits.h"
#include "commands/infer.h"
#include "commands/replay.h"
#include "commands/scanning.h"
#include "commands/testing.h"
#include "examine/merging.h"
#include "report/json_reader.h"
#include "report/shortfall.h"
#include "scan/folder_search.h"
#include "source/cell_places.h"
#include "source/file_names.h"
#include "worker/interpreter.h"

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

std::string repository_folder(const fs::path& root) {
    std::error_code error;
    for (fs::path folder = root; folder.has_filename(); folder = folder.parent_path()) {
        if (fs::exists(folder / ".git", error)) return relative_to(folder, root);
    }
    return "";
}

/// Runs a command's work, which a signal may cut short.
template <typename Work>
Response respond(const Request& request, const fs::path& root, const CommandLineOptions& options,
                 const Cancellation& cancellation, Work work) {
    const Moment start = Clock::now();
    Response response;
    response.settings = read_settings(root, options, response.results.problems);
    response.settings.executable = request.executable;
    response.results.version = request.version;
    response.results.project = root.lexically_relative(fs::current_path());
    response.results.repository_folder = repository_folder(root);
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

void require_store(const fs::path& root) {
    if (!Store::exists_in(root))
        throw Error("no findings are stored in {}: run `mlassay test` first, or name the project with --project",
                    root.string());
}

std::vector<StoredFinding> find_stored(const fs::path& root, const std::string& id) {
    require_store(root);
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
    // Before the user's own, since the last one of a name holds.
    for (const Json& limit : member(stored.settings, "limits"))
        options.emplace_hint(options.lower_bound("limit"), "limit", limit.get<std::string>());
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

std::optional<Changes> changes_of(const Request& request, const fs::path& root, const Settings& settings,
                                  const Cancellation& cancellation) {
    if (!request.changed_since) return std::nullopt;
    return Changes(root, *request.changed_since, settings, cancellation);
}

/// What the search of the selected folders does not take for source, and the notebooks that it does.
void add_left_out(const fs::path& root, const std::vector<Selector>& selectors, Results& results) {
    std::set<std::string> notebooks;
    for (const Selector& selector : selectors) {
        if (is_notebook(selector.path.native())) notebooks.insert(relative_to(root, selector.path));
        if (!is_folder(selector.path) || !is_inside(selector.path, root)) continue;
        FolderSearch search = search_folder(root, relative_to(root, selector.path));
        std::ranges::copy_if(search.sources, std::inserter(notebooks, notebooks.end()), is_notebook);
        for (const Selector& other : selectors) search.left_out.erase(relative_to(root, other.path));
        for (std::string& note : search.notes()) {
            if (!has(results.notes, note)) results.notes.push_back(std::move(note));
        }
    }
    results.notebooks.assign(notebooks.begin(), notebooks.end());
}

/// A package that is missing may only be missing from that interpreter.
void name_interpreter(const fs::path& root, const Settings& settings, Results& results) {
    if (std::ranges::any_of(results.targets, [&](const TargetResult& target) {
            return target.status == Status::blocked || (settings.python.empty() && !target.substitutes.empty());
        }))
        results.notes.push_back(fmt::format("the interpreter was {}: --python names another",
                                            find_interpreter(settings.python, root).path.string()));
}

Moment deadline_of(const Settings& settings) { return settings.time ? after_seconds(*settings.time) : kNever; }

/// Several targets may have met the same bug, and it is gone only once none of them does.
std::vector<TargetOutcome> replay_all(const fs::path& root, const Settings& settings,
                                      const std::vector<StoredFinding>& stored, Cancellation& cancellation) {
    const Moment deadline = deadline_of(settings);
    std::map<Replay::Answer, std::vector<TargetOutcome>> outcomes;
    for (const StoredFinding& one : stored) {
        Replay replay = replay_finding(root, settings, one, deadline, cancellation);
        outcomes[replay.answer].push_back(std::move(replay.outcome));
        if (replay.answer == Replay::Answer::fails) break;
    }
    return std::move(outcomes.begin()->second);
}

}  // namespace

void take_changed(std::vector<std::string>& words, Request& request, const Cancellation& cancellation) {
    constexpr std::string_view kOption = "--changed";
    if (words.empty() || !is_one_of(words[0], {"test", "scan"})) return;
    for (auto word = words.begin(); word != words.end() && *word != "--";) {
        if (!is_within(*word, kOption, '=')) {
            ++word;
            continue;
        }
        std::optional<std::string> name;
        if (*word != kOption) name = word->substr(kOption.size() + 1);
        word = words.erase(word);
        if (!name && word != words.end() && !word->starts_with('-') && !is_target_after_changed(*word, cancellation)) {
            name = *word;
            word = words.erase(word);
        }
        // As from a variable that CI did not set, where comparing with HEAD would pass with nothing tested.
        if (name == "") throw Error("--changed was given an empty name: name a commit, or give it no value");
        request.changed_since = name.value_or("");
    }
}

Response run_test(const Request& request, Cancellation& cancellation) {
    const std::vector<Selector> selectors = selectors_of(request);
    const fs::path root = root_of(request, selectors);
    std::optional<Baseline> baseline;
    Moment deadline = kNever;
    Response response =
        respond(request, root, request.options, cancellation, [&](const Settings& settings, Results& results) {
            if (request.updates_baseline && settings.shards > 1)
                throw Error("one shard can't update the baseline: give --update-baseline to `mlassay merge`");
            baseline.emplace(settings.baseline, request.updates_baseline);
            deadline = deadline_of(settings);
            if (const Interpreter found = find_interpreter(settings.python, root); !found.origin.empty())
                std::cerr << printable(fmt::format("Using {}: {}.", found.origin, found.path.string())) << '\n';
            const std::optional<Changes> changes = changes_of(request, root, settings, cancellation);
            Workspace workspace(request.executable, root, settings, selectors, cancellation);
            if (changes) changes->restrict(workspace, results);
            const auto is_known = [&](const Finding& finding) {
                return baseline->may_know(finding) || is_ignored(root, finding);
            };
            test_all(workspace, deadline, is_known, cancellation, results);
            if (changes) changes->report(workspace, results);
            add_left_out(root, selectors, results);
            name_interpreter(root, settings, results);
        });
    add_files(root, response.results);
    apply_ignore_comments(root, response.results);
    const auto is_fixed = [&](const StoredFinding& stored) {
        return Clock::now() < deadline &&
               replay_finding(root, response.settings, stored, deadline, cancellation).answer == Replay::Answer::fixed;
    };
    const bool is_partial = request.changed_since || Clock::now() >= deadline ||
                            std::ranges::find(selectors, root, &Selector::path) == selectors.end();
    try {
        baseline->apply({root, is_partial, is_fixed}, response.results);
    } catch (const Cancelled&) {
        response.results.interrupted = true;
    }
    if (response.settings.format == "html" || response.settings.shard > 0) add_source(root, response.results);
    CellPlaces(root).put_in_cells(response.results);
    return response;
}

Response run_merge(const Request& request) {
    Response response{{}, join_shards(request.targets)};
    Results& results = response.results;
    const fs::path beside = fs::weakly_canonical(fs::current_path() / results.project);
    const fs::path root =
        request.project.empty() ? (is_folder(beside) ? beside : fs::current_path()) : named_project(request);
    std::vector<Problem> reported_by_the_shards;
    response.settings = read_settings(root, request.options, reported_by_the_shards);
    if (!request.options.contains("output")) response.settings.output.clear();  // that is where a shard's report is
    results.version = request.version;
    results.replay_options = replay_options(root);
    Baseline baseline(response.settings.baseline, request.updates_baseline);
    if (!response.settings.baseline.empty()) {
        for (Finding& finding : std::exchange(results.baselined, {}))
            add_distinct(results.findings, std::move(finding));
        settle(results);
    }
    baseline.apply({root, results.identity.contains("--changed"), {}}, results);
    if (response.settings.format == "html") {
        add_source(root, results);
        add_previews(results);
    }
    return response;
}

ExportReport run_export(const Request& request, const std::string& folder, bool with_passing,
                        Cancellation& cancellation) {
    const fs::path root = root_for_replay(request);
    require_store(root);
    Exporter exporter(root,
                      folder.empty() ? root / "tests/found_by_mlassay" : fs::weakly_canonical(fs::absolute(folder)));
    // Those of one run share a workspace, and so the import of their frameworks.
    std::map<std::pair<CommandLineOptions, std::string>, std::vector<StoredFinding>> runs;
    for (StoredFinding& one : exporter.choose(with_passing)) {
        CommandLineOptions options = options_for_replay(request.options, {"", "", one.settings, Json::object()});
        options.emplace("answers", "solved");
        options.emplace("offline", "true");
        runs[{options, text_member(one.settings, "folder")}].push_back(std::move(one));
    }
    for (const auto& [run, stored] : runs) {
        std::vector<Selector> selectors;
        for (const StoredFinding& one : stored) add_selector(selectors, root, one);
        respond(request, root, run.first, cancellation,
                [&, &start = run.second, &all = stored](const Settings& settings, Results& results) {
                    Workspace workspace(request.executable, root, settings, selectors, cancellation);
                    if (is_folder(root / start)) workspace.set_folder(start);
                    exporter.write(workspace, list_with_discoveries(workspace, results), all);
                });
    }
    return exporter.report(cancellation.requested());
}

Response run_scan(const Request& request, Cancellation& cancellation) {
    const std::vector<Selector> selectors = selectors_of(request);
    const fs::path root = root_of(request, selectors);
    return respond(request, root, request.options, cancellation, [&](const Settings& settings, Results& results) {
        const std::optional<Changes> changes = changes_of(request, root, settings, cancellation);
        Workspace workspace(request.executable, root, settings, cancellation);
        scan_all(workspace, selectors, request.options, changes, results);
        add_left_out(root, selectors, results);
        CellPlaces(root).put_in_cells(results);
    });
}

Response run_replay(const Request& request, const std::string& id, Cancellation& cancellation) {
    const fs::path root = root_for_replay(request);
    const std::vector<StoredFinding> stored = find_stored(root, id);
    return respond(request, root, options_for_replay(request.options, stored[0]), cancellation,
                   [&](const Settings& settings, Results& results) {
                       merge_outcomes(replay_all(root, settings, stored, cancellation), results);
                       name_interpreter(root, settings, results);
                       add_files(root, results);
                       if (settings.format == "html") add_source(root, results);
                       CellPlaces(root).put_in_cells(results);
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
        std::erase_if(stored, [&](const StoredFinding& one) {
            return one.settings.contains("finding") && is_ignored(root, read_finding(one.settings.at("finding")));
        });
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
    return shortfall_of(results).empty() && !has_problem(Problem::Topic::annotation) ? 0 : 2;
}

}  // namespace mlassay
