#include "run/rehearsal.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/made_up.h"
#include "model/recipe.h"

namespace mlassay {
namespace {

constexpr int kCaseFormat = 1;
constexpr double kRehearsalSeconds = 300;

Json untracked(Json recipe) {
    if (recipe.contains("tracked") && recipe.size() == 1 && recipe.at("tracked").contains("input"))
        return untracked(recipe.at("tracked").at("value"));
    if (!recipe.is_structured()) return recipe;
    for (Json& inner : recipe) inner = untracked(std::move(inner));
    return recipe;
}

/// What a stub gives where the case holds no value for it, as after a fix.
Json usual_values() {
    Json values;
    for (const std::string kind : {"flag", "count", "mishap", "integer", "real", "share", "text", "line"}) {
        const DomainPtr domain = made_up_domain("stub." + kind + " value");
        values[kind] = make_recipe(*domain, simplest(*domain)).value_or(Json());
    }
    return values;
}

/// Without the places and origins that only the search needs. The routes go to the top of the case file.
Json answers_in(const Json& request, Json& case_file) {
    Json answers = Json::array();
    for (Json asked : member(request, "asked")) {
        if (asked.at("question").contains("routes")) {
            case_file["routes"] = asked.at("reply");
        } else if (asked.at("reply").is_object()) {
            asked.at("question").erase("site");
            asked.at("reply").erase("origins");
            answers.push_back(std::move(asked));
        }
    }
    return answers;
}

}  // namespace

Json runs_in(const Json& tape) {
    Json runs = Json::array();
    for (const Json& request : tape) {
        if (request.at("op") == "run") runs.push_back(request);
    }
    return runs;
}

Rehearsal::Rehearsal(const Workspace& workspace, Worker& worker, const Target& target)
    : workspace_(workspace), worker_(worker), target_(target) {}

bool Rehearsal::may_refuse(bool was_answered) const {
    return was_answered || (target_.has_world && !target_.annotated) || target_.is_network ||
           !target_.inferred.empty() || !target_.inferred_for_constructor.empty();
}

Json Rehearsal::case_file(const Json& tape, std::optional<double> timeout) const {
    Json file{{"format", kCaseFormat}, {"project", nullptr}, {"target", target_.name}};
    Json runs = Json::array();
    bool was_answered = false;
    for (const Json& request : runs_in(tape)) {
        Json run{{"input", untracked(request.at("input"))}, {"seed", request.at("seed")}};
        // A picture or sound is not copied: the service's answer is what decides.
        if (member(request, "sample").contains("text")) run["sample"]["text"] = request.at("sample").at("text");
        run["asked"] = answers_in(request, file);
        for (const Json& asked : run.at("asked")) was_answered |= asked.at("question").contains("rpc");
        runs.push_back(std::move(run));
    }
    Json load = tape.at(0);
    load["asked"] = answers_in(tape.at(0), file);
    for (const char* key : {"op", "mode", "edit", "decorator_lines", "root", "mirror", "writable", "kernel_confines"})
        load.erase(key);
    file.update({{"runs", std::move(runs)},
                 {"load", std::move(load)},
                 {"may_refuse", may_refuse(was_answered)},
                 {"timeout", timeout ? Json(*timeout) : Json()},
                 {"memory", workspace_.settings().memory},
                 {"usual", target_.has_world ? usual_values() : Json::object()}});
    return Json::parse(worker_.without_scratch_paths(to_text(file)));
}

Json Rehearsal::run(const TestFile& file, const Json& edit) {
    return ask(file, {{"test", file.tests.at(0).name}, {"is_plain", file.tests[0].cases.empty()}, {"edit", edit}});
}

Json Rehearsal::observe(const Json& case_file, const Json& edit) {
    const TestFile file{"test_observed.py", "", {}, {{.cases = {{"observed.json", case_file}}}}};
    const Json reply = ask(file, {{"observe", "cases/observed.json"}, {"is_plain", false}, {"edit", edit}});
    if (!reply.contains("outcomes"))
        throw LeftOut("it can't be replayed: " + text_member(reply.at("failure").at("chain").at(0), "message"));
    return reply.at("outcomes");
}

Json Rehearsal::ask(const TestFile& file, Json request) {
    request.update(
        {{"op", "rehearse"}, {"name", file.name}, {"files", file.files("..")}, {"folder", workspace_.folder()}});
    request.update(worker_.surroundings());
    Limits limits = workspace_.limits(kNever);
    // A replay has limits of its own, and a process of its own in which to meet them.
    if (request.at("is_plain") == false)
        limits = {kRehearsalSeconds, std::nullopt, 2 * limits.memory, kNever, limits.sizes};
    limits.seconds = std::max(limits.seconds, Settings().case_time);
    std::variant<Json, Death> reply = worker_.start_session(target_.prelude).exchange(request, limits);
    worker_.end_session();
    if (std::holds_alternative<Death>(reply)) throw LeftOut("its test did not run to an end");
    if (const Json& broken = member(std::get<Json>(reply), "broken"); broken.is_string())
        throw LeftOut("mlassay's runner failed on it, which is a bug in mlassay: " + broken.get<std::string>());
    return std::get<Json>(std::move(reply));
}

}  // namespace mlassay
