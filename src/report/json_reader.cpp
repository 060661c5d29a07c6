#include "report/json_reader.h"

#include "base/error.h"
#include "base/json_text.h"
#include "base/text.h"
#include "model/json_place.h"
#include "report/json_report.h"

namespace mlassay {
namespace {

template <typename Item>
std::vector<Item> each(const Json& json, const std::string& key, Item (*read)(const Json&)) {
    std::vector<Item> items;
    for (const Json& item : json.at(key).get_ref<const Json::array_t&>()) items.push_back(read(item));
    return items;
}

template <typename Item>
std::optional<Item> maybe(const Json& json, const std::string& key) {
    const Json& found = member(json, key);
    return found.is_null() ? std::nullopt : std::optional(found.get<Item>());
}

/// The first stands for a name that this version doesn't know.
template <typename Enum>
Enum named(const Json& name, std::initializer_list<Enum> all) {
    const auto* found = std::ranges::find(all, name.get<std::string>(), [](Enum one) { return name_of(one); });
    return found == all.end() ? *all.begin() : *found;
}

Severity severity_in(const Json& json) {
    return named(json.at("severity"), {Severity::error, Severity::warning, Severity::note});
}

Frame read_frame(const Json& json) {
    return {place_in(json), json.at("function"), member_or(json, "column", 0), member_or(json, "end_column", 0)};
}

ServiceAnswer read_answer(const Json& json) { return {json.at("call"), json.at("answer")}; }
GivenValue read_given(const Json& json) { return {json.at("subject"), json.at("value")}; }
UncoveredBranch read_uncovered(const Json& json) { return {place_in(json), json.at("outcome"), json.at("reason")}; }

Branch read_branch(const Json& json) {
    return {place_in(json),     json.at("number"),           json.at("outcome"),
            json.at("covered"), text_member(json, "reason"), json.at("target")};
}

Problem read_problem(const Json& json) {
    return {place_in(json), json.at("message"), severity_in(json),
            json.at("topic") == "setting" ? Problem::Topic::setting : Problem::Topic::annotation};
}

TriedInput read_input(const Json& json) {
    return {.name = json.at("name"),
            .label = json.at("label"),
            .file = text_member(json, "file"),
            .text = text_member(json, "text"),
            .source = json.at("source"),
            .licence = json.at("licence"),
            .was_meant = json.at("meant"),
            .was_taken = json.at("taken"),
            .answer = json.at("answer"),
            .score = maybe<double>(json, "score"),
            .preview = text_member(json, "preview")};
}

ClauseAccuracy read_clause(const Json& json) {
    return {.place = place_in(json),
            .call = json.at("call"),
            .subjects = json.at("subjects"),
            .not_measured = text_member(json, "not_measured"),
            .recall = maybe<double>(json, "recall"),
            .precision = maybe<double>(json, "precision"),
            .interval = member_or(json, "interval", std::pair(0.0, 0.0)),
            .left_out = json.at("left_out"),
            .inputs = each(json, "inputs", read_input),
            .thresholds = json.at("thresholds"),
            .holds_above = member_or(json, "holds_above", false)};
}

Counted read_counted(const Json& json) {
    return {.name = json.at("name"),
            .place = place_in(json),
            .target = text_member(json, "target"),
            .library = text_member(json, "library"),
            .ran = json.at("ran"),
            .is_excluded = json.at("excluded"),
            .is_presumed = json.at("presumed"),
            .stop = text_member(json, "stop")};
}

TargetResult read_target(const Json& json) {
    TargetResult target{
        .name = json.at("name"),
        .place = place_in(json),
        .status = named(json.at("status"), {Status::blocked, Status::tested, Status::skipped}),
        .reason = json.at("reason"),
        .cases = json.at("cases"),
        .branches = {json.at("branches").at("covered"), json.at("branches").at("total")},
        .was_expected = json.at("expected"),
        .uncovered = each(json, "uncovered", read_uncovered),
        .calls = json.at("calls"),
        .accuracy = each(json, "accuracy", read_clause),
        .position = json.at("position"),
        .is_required = member_or(json, "required", false),
        .named_as = text_member(json, "named_as"),
        // The first release said so only in words.
        .time_ran_out = member_or(json, "time_ran_out", contains(text_member(json, "reason"), "--time")),
        .ran = member_or(json, "ran", std::set<std::string>{}),
        .checks = member_or(json, "checks", std::set<std::string>{})};
    for (const Json& stub : json.at("stubbed")) target.substitutes.emplace(stub.at("subject"), stub.at("reason"));
    return target;
}

Results read_results(const Json& json) {
    const Json& shard = json.at("shard");
    Results results{.targets = each(json, "targets", read_target),
                    .findings = each(json, "findings", read_finding),
                    .flaky = each(json, "flaky", read_finding),
                    .problems = each(json, "problems", read_problem),
                    .notes = json.at("notes"),
                    .seed = json.at("seed"),
                    .seconds = json.at("seconds"),
                    .interrupted = json.at("interrupted"),
                    .ignored = each(json, "ignored", read_finding),
                    .baselined = each(json, "baselined", read_finding),
                    .coverage = each(json, "coverage", read_branch),
                    .shard = {shard.at("number"), shard.at("count"), shard.at("idle")},
                    .identity = json.at("run"),
                    .project = json.at("project"),
                    .repository_folder = json.at("repository_folder"),
                    .notebooks = member_or(json, "notebooks", std::vector<std::string>{})};
    if (!member(json, "reach").is_null())
        results.census = {each(json, "models", read_counted), each(json, "model_calls", read_counted)};
    for (const Json& file : json.at("files")) {
        SourceFile& read =
            results.files[file.at("file")] = {file.at("sha256"), maybe<std::string>(file, "text"),
                                              member_or(file, "line_hashes", std::map<int, std::string>{})};
        for (const Json& one : member(file, "cells")) read.cells.push_back({one.at(0), one.at(1), 0, one.at(2)});
    }
    return results;
}

}  // namespace

Finding read_finding(const Json& json) {
    const Json& fix = member(json, "fix");
    Finding finding{.id = json.at("id"),
                    .kind = json.at("kind"),
                    .severity = severity_in(json),
                    .target = json.at("target"),
                    .frame = read_frame(json),
                    .source_line = json.at("source_line"),
                    .callers = each(json, "callers", read_frame),
                    .title = json.at("title"),
                    .message = json.at("message"),
                    .exception = text_member(json, "exception"),
                    .input = text_member(json, "input"),
                    .answers = each(json, "answers", read_answer),
                    .given = each(json, "given", read_given),
                    .caveat = text_member(json, "caveat"),
                    .shrunk = json.at("shrunk"),
                    .matters = maybe<std::vector<std::string>>(json, "matters"),
                    .output = text_member(json, "output"),
                    .fix = read_fix(fix),
                    .recall = maybe<double>(json, "recall"),
                    .rule = text_member(json, "rule"),
                    .evidence = json.at("evidence"),
                    .is_about_answers = json.at("about_answers"),
                    .rule_cases = json.at("rule_cases"),
                    .influence = member(json, "influence")};
    if (const auto* name = std::ranges::find(kRarityNames, text_member(json, "rarity")); name != kRarityNames.end())
        finding.rarity = static_cast<Rarity>(name - kRarityNames.begin());
    finding.cause = text_member(json, "cause");
    if (json.contains("others")) finding.others = each(json, "others", read_finding);
    if (!member(fix, "after").is_null()) finding.fix_score = {fix.at("before"), fix.at("after")};
    for (const auto& [label, remark] : json.at("remarks").items()) finding.remarks.emplace_back(label, remark);
    return finding;
}

Results read_report(const fs::path& file) {
    constexpr std::string_view kRemedy = "write it with `mlassay test --format json`";
    const std::optional<std::string> text = is_folder(file) ? std::nullopt : read_file(file);
    if (!text) throw Error("{} is not a file that can be read", file.string());
    const Json json = parse_shallow_json(*text);
    if (json.is_discarded()) throw Error("{} is not JSON, or is cut off: {}", file.string(), kRemedy);
    const Json& schema = member(json, "schema");
    if (schema.is_number() && schema > kReportSchema)
        throw Error("{} was written by a newer mlassay (schema {}): upgrade this one", file.string(), to_text(schema));
    if (schema != kReportSchema || !member(json, "run").is_object())
        throw Error("{} is not the report of a test that ran: {}", file.string(), kRemedy);
    try {
        return read_results(json);
    } catch (const Json::exception& error) {
        throw Error("{} is damaged ({}): {}", file.string(), error.what(), kRemedy);
    }
}

}  // namespace mlassay
