#include "export/rehearsal.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "export/exported_run.h"
#include "export/tape.h"

namespace mlassay {
namespace {

Json untracked(Json recipe) {
    if (recipe.contains("tracked") && recipe.size() == 1 && recipe.at("tracked").contains("input"))
        return untracked(recipe.at("tracked").at("value"));
    if (!recipe.is_structured()) return recipe;
    for (Json& inner : recipe) inner = untracked(std::move(inner));
    return recipe;
}

bool asks_for_routes(const Json& request) {
    const Json& asked = member(request, "asked");
    return std::any_of(asked.begin(), asked.end(),
                       [](const Json& one) { return one.at("question").contains("routes"); });
}

/// All that a test can tell of each run.
Json visible_part(Json outcomes) {
    for (Json& outcome : outcomes) outcome.erase("variables");
    return outcomes;
}

}  // namespace

Confinement confinement_of(const Workspace& workspace, const Target& target) {
    const Settings& settings = workspace.settings();
    const fs::path& root = workspace.index().root();
    Confinement confinement{target.module.search_path, workspace.folder()};
    // pytest may be started without this variable.
    for (const std::string& entry : split(environment_variable("PYTHONPATH"), ':')) {
        const fs::path folder = entry.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(entry));
        if (!entry.empty() && is_inside(folder, root) && !has(confinement.search_path, relative_to(root, folder)))
            confinement.search_path.push_back(relative_to(root, folder));
    }
    if (settings.memory != Settings().memory) confinement.memory = settings.memory;
    if (settings.case_time > kExportedTestSeconds) confinement.seconds = settings.case_time;
    return confinement;
}

Json runs_in(const Json& tape) {
    Json runs = Json::array();
    for (const Json& request : tape) {
        if (request.at("op") == "run") runs.push_back(request);
    }
    return runs;
}

Rehearsal::Rehearsal(const Workspace& workspace, Worker& worker, const Target& target)
    : workspace_(workspace), worker_(worker), target_(target) {}

Json Rehearsal::case_file(const Json& tape, std::optional<double> timeout) const {
    Json file{{"format", kCaseFormat}, {"project", nullptr}, {"target", target_.name}};
    if (asks_for_routes(tape.at(0))) {
        if (Json routes = own_routes(workspace_.catalogue()); !routes.is_null()) file["routes"] = std::move(routes);
    }
    Json runs = Json::array();
    bool was_answered = false;
    for (const Json& request : runs_in(tape)) {
        Json run{{"input", untracked(request.at("input"))}, {"seed", request.at("seed")}};
        // A picture or sound is not copied: the service's answer is what decides.
        if (member(request, "sample").contains("text")) run["sample"]["text"] = request.at("sample").at("text");
        if (!request.at("checks").is_null()) run["checks"] = request.at("checks");
        if (!text_member(request, "variation").empty()) run["variation"] = request.at("variation");
        run["asked"] = stored_answers(member(request, "asked"));
        for (const Json& asked : run.at("asked")) was_answered |= asked.at("question").contains("rpc");
        runs.push_back(std::move(run));
    }
    const Confinement confinement = confinement_of(workspace_, target_);
    Json load = stored_part_of_load(tape.at(0));
    load["module"]["search_path"] = confinement.search_path;
    load["asked"] = stored_answers(member(tape.at(0), "asked"));
    file.update({{"runs", std::move(runs)},
                 {"load", std::move(load)},
                 {"may_refuse", was_answered || target_.may_refuse()},
                 {"timeout", timeout ? Json(*timeout) : Json()},
                 {"memory", workspace_.settings().memory}});
    if (confinement.seconds) file["seconds"] = *confinement.seconds;
    return Json::parse(worker_.without_scratch_paths(to_text(file)));
}

void Rehearsal::detach_from_environment(TestFunction& test) {
    if (!target_.has_world()) return;  // nothing would stand in for a variable
    std::set<std::string> needed;
    for (auto& [name, case_file] : test.cases) {
        const Json outcomes = observe(case_file);
        std::map<std::string, bool> is_set;
        for (const Json& outcome : outcomes) is_set.merge(outcome.at("variables").get<std::map<std::string, bool>>());
        for (const auto& [variable, has_value] : is_set) {
            Json tried = case_file;
            tried["unset"].push_back(variable);
            if (!has_value || visible_part(replay_case_file(workspace_, worker_, tried)) == visible_part(outcomes)) {
                case_file = std::move(tried);
            } else {
                case_file["needs"].push_back(variable);
                needed.insert("$" + variable);
            }
        }
    }
    if (!needed.empty())
        test.comments.push_back(fmt::format("It depends on the value of {}.", fmt::join(needed, " and ")));
}

Trace Rehearsal::run(const TestFile& file, const Json& edit) {
    const TestFunction& function = file.tests.at(0);
    PlainTest test{".mlassay-export/" + file.name, function.name, file.confinement.search_path, file.confinement.folder,
                   target_.prelude};
    test.rehearsed["source"] = file.files("..").at(file.name);
    for (const auto& [name, case_file] : function.cases) test.rehearsed["replayed"][name] = observe(case_file, edit);
    PlainRun run = run_plain_test(workspace_, worker_, test);
    if (const Json& misfit = run.outcome.at("misfit"); misfit.is_string()) throw LeftOut(misfit);
    if (run.trace.ending != Ending::returned && run.trace.ending != Ending::raised)
        throw LeftOut("its test did not run to an end");
    std::erase_if(run.trace.frames, [&](const Frame& frame) { return frame.place.file == test.file; });
    return std::move(run.trace);
}

Json Rehearsal::observe(const Json& case_file, const Json& edit) {
    Json outcomes = replay_case_file(workspace_, worker_, case_file, edit);
    if (const Json& misfit = outcomes.empty() ? Json() : outcomes.back().at("misfit"); misfit.is_string())
        throw LeftOut("it can't be replayed: " + misfit.get<std::string>());
    return outcomes;
}

}  // namespace mlassay
