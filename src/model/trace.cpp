#include "model/trace.h"

#include <algorithm>
#include <array>

#include "model/constraint.h"

namespace mlassay {
namespace {

constexpr std::array<std::string_view, 11> kObstacleNames{
    "variable", "file", "listing", "package", "arguments", "input", "gpu", "network", "service", "mode", "program"};

Stage stage_named(const std::string& name) {
    if (name == "call") return Stage::call;
    if (name == "constructor") return Stage::constructor;
    if (name == "generator") return Stage::generator;
    return name == "arguments" ? Stage::arguments : Stage::unknown;
}

void read_failure(const Json& failure, Trace& trace) {
    trace.ending = Ending::raised;
    for (const Json& link : failure.at("chain")) {
        trace.exceptions.push_back({link.at("classes"), link.at("message"), link.at("errno")});
    }
    for (const Json& frame : failure.at("frames")) {
        trace.frames.push_back(
            {place_of(frame), frame.at("function"), member_or(frame, "column", 0), member_or(frame, "end_column", 0)});
    }
    trace.library_file = failure.at("library_file");
    trace.missing_package = failure.at("missing_package");
    trace.library_function = text_member(failure, "library_function");
    if (const Json& name = member(failure, "missing_name"); !name.is_null()) {
        trace.missing_name = {name.at("name"), name.at("owner"), name.at("is_of_module"), name.at("package"),
                              name.at("is_near_miss")};
    }
    trace.unset_in_library = text_member(failure, "unset_in_library");
    trace.none_state = member_or(failure, "none_state", std::vector<std::string>());
    trace.empty_state = member_or(failure, "empty_state", std::vector<std::string>());
    trace.reads_nothing = member_or(failure, "reads_nothing", false);
    trace.involves_none = member_or(failure, "involves_none", false);
    trace.involves_stub = member_or(failure, "involves_stub", false);
    trace.lacks_main_block = member_or(failure, "lacks_main_block", false);
    trace.calls_module = member_or(failure, "calls_module", false);
    trace.called_package = text_member(failure, "called_package");
    trace.is_in_handler = member_or(failure, "is_in_handler", false);
    trace.deliberate = failure.at("deliberate");
    if (!failure.at("exit_status").is_null()) trace.exit_status = failure.at("exit_status").get<int>();
}

void read_obstacles(const Json& obstacles, Trace& trace) {
    for (const Json& one : obstacles) {
        const auto* name = std::ranges::find(kObstacleNames, one.at("kind").get<std::string>());
        if (name == kObstacleNames.end()) continue;
        Obstacle& obstacle = trace.obstacles.emplace_back();
        obstacle = {static_cast<Obstacle::Kind>(name - kObstacleNames.begin()), one.at("subject"), one.at("key")};
        for (const Json& place : one.at("stack")) obstacle.stack.push_back(place_of(place));
        obstacle.at_import = one.contains("at_import");
    }
}

CheckFacts read_checks(const Json& facts) {
    CheckFacts checks{.made = member_or(facts, "checked", std::vector<std::string>()),
                      .broken = member_or(facts, "broke", std::map<std::string, std::string>()),
                      .variations = member_or(facts, "variations", std::vector<std::string>()),
                      .variation = text_member(facts, "variation"),
                      .result_shapes = member(facts, "result_shapes")};
    for (const Json& one : member(facts, "violations")) checks.violations.push_back(read_violation(one));
    return checks;
}

void read_facts(const Json& facts, Trace& trace) {
    if (facts.empty()) return;
    if (facts.contains("training")) trace.layer.is_training = facts.at("training").get<bool>();
    trace.layer.reached_backward = facts.contains("reached_backward");
    trace.layer.batch = member_or<std::int64_t>(facts, "batch", 0);
    trace.layer.weights = member_or<std::int64_t>(facts, "weights", 0);
    trace.layer.progress = member_or<std::int64_t>(facts, "progress", 0);
    trace.layer.operations = member_or<std::int64_t>(facts, "operations", 0);
    trace.layer.work = member_or<std::int64_t>(facts, "work", 0);
    trace.layer.layers = member_or<std::int64_t>(facts, "layers", 0);
    trace.layer.is_too_large = facts.contains("too_large");
    if (const Json& one = member(facts, "failing_layer"); !one.is_null())
        trace.layer.wanted = {one.at("size"), one.at("given"), one.at("axis"),
                              one.at("rank"), one.at("name"),  one.at("follows_layer")};
    trace.layer.operands = member_or(facts, "operands", decltype(LayerFacts::operands)());
    trace.layer.computed_operands = member_or<std::size_t>(facts, "computed_operands", 0);
    trace.layer.sources = member_or(facts, "sources", std::vector<std::string>());
    trace.layer.labels = member_or(facts, "labels", std::vector<std::string>());
    trace.layer.examples = member(facts, "examples");
    if (const Json& fact = member(facts, "non_finite"); !fact.is_null())
        trace.non_finite = {{place_of(fact), fact.at("function")}, fact.at("value"), fact.at("part") == "gradient"};
    if (const Json& fact = member(facts, "broadcast"); !fact.is_null())
        trace.broadcast = {{place_of(fact), fact.at("function")}, fact.at("shapes").get<decltype(Broadcast::shapes)>()};
    if (facts.contains("options")) trace.command_line = text_member(facts, "options");
    const Json& seen = member(facts, "sightings");
    for (const Json& name : member(seen, "returned")) trace.sightings.returned.insert(name.get<std::string>());
    for (const Json& place : member(seen, "computed")) trace.sightings.computed.insert({place.at(0), place.at(1)});
    trace.checks = read_checks(facts);
    trace.observed = member(facts, "observed");
    trace.was_cut = facts.contains("was_cut");
    trace.left_running = facts.contains("left_running");
}

}  // namespace

std::string_view name_of(Obstacle::Kind kind) { return kObstacleNames.at(static_cast<std::size_t>(kind)); }

Trace read_trace(const Json& reply) {
    Trace trace;
    trace.stage = stage_named(text_member(reply, "stage"));
    trace.declared = member_or(reply, "declared", false);
    trace.used_randomness = member_or(reply, "random", false);
    for (const auto& [file, numbers] : member(reply, "hits").items()) {
        for (const Json& number : numbers) trace.hits.push_back({file, number});
    }
    read_obstacles(member(reply, "obstacles"), trace);
    read_facts(member(reply, "facts"), trace);
    trace.used_stub = member_or(reply, "used_stub", false);
    trace.had_outage = member_or(reply, "had_outage", false);
    trace.written = member_or(reply, "written", std::vector<std::string>());
    trace.ran_watched_line = member_or(reply, "watched", false);
    trace.initialised = member_or(reply, "initialised", false);
    for (const Json& condition : member(reply, "conditions")) trace.conditions.push_back(read_condition(condition));
    for (const Json& clause : member(reply, "clauses")) trace.clauses.emplace_back(read_spot(clause), clause.at(3));
    for (const Json& gap : member(reply, "gaps"))
        trace.gaps.push_back(
            {read_spot(gap.at("site")), gap.at("outcome"), gap.at("size"), gap.at("is_equality"), gap.at("variables")});
    for (const Json& one : member(reply, "caught"))
        read_failure(one.at("failure"),
                     trace.caught.emplace_back(Caught{place_of(one), one.at("was_answered")}).failure);
    if (!member(reply, "failure").is_null()) read_failure(reply.at("failure"), trace);
    if (reply.contains("invalid")) return {.ending = Ending::invalid, .detail = reply.at("invalid")};
    if (reply.contains("unmet")) {
        trace.ending = Ending::unmet;
        trace.condition = place_of(reply.at("unmet"));
        trace.detail = reply.at("unmet").at("kind");
        trace.broken_hint = text_member(reply.at("unmet"), "fault");
    }
    return trace;
}

}  // namespace mlassay
