#include "model/trace.h"

#include "model/constraint.h"

namespace mlassay {
namespace {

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
    trace.lacking_package = failure.at("lacking_package");
    trace.deliberate = failure.at("deliberate");
    if (!failure.at("exit_status").is_null()) trace.exit_status = failure.at("exit_status").get<int>();
}

}  // namespace

Trace read_trace(const Json& reply) {
    Trace trace;
    trace.stage = stage_named(text_member(reply, "stage"));
    trace.declared = member_or(reply, "declared", false);
    trace.used_randomness = member_or(reply, "random", false);
    for (const auto& [file, numbers] : member(reply, "hits").items()) {
        for (const Json& number : numbers) trace.hits.push_back({file, number});
    }
    for (const Json& obstacle : member(reply, "obstacles"))
        trace.obstacles.push_back({obstacle.at("kind"), obstacle.at("subject"), obstacle.contains("at_import")});
    trace.facts = member(reply, "facts");
    trace.used_stub = member_or(reply, "used_stub", false);
    trace.ran_watched_line = member_or(reply, "watched", false);
    trace.initialised = member_or(reply, "initialised", false);
    for (const Json& condition : member(reply, "conditions")) trace.conditions.push_back(read_condition(condition));
    for (const Json& clause : member(reply, "clauses")) trace.clauses.emplace_back(read_spot(clause), clause.at(3));
    if (!member(reply, "failure").is_null()) read_failure(reply.at("failure"), trace);
    if (reply.contains("invalid")) return {.ending = Ending::invalid, .detail = reply.at("invalid")};
    if (reply.contains("unmet")) {
        trace.ending = Ending::unmet;
        trace.condition = place_of(reply.at("unmet"));
        trace.detail = reply.at("unmet").at("kind");
    }
    return trace;
}

}  // namespace mlassay
