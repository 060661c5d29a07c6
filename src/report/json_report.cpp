#include "report/json_report.h"

#include <cmath>

#include "model/json_place.h"
#include "report/tested_share.h"

namespace mlassay {
namespace {

template <typename Item>
Json or_null(const Item& item, bool is_known) {
    return is_known ? Json(item) : Json();
}

Json as_json(const BranchCount& branches) { return {{"covered", branches.covered}, {"total", branches.total}}; }

Json as_json(const TargetResult& target);

Json as_json(const UncoveredBranch& branch) {
    return with_place({{"file", nullptr}, {"line", nullptr}, {"outcome", branch.outcome}, {"reason", branch.reason}},
                      branch.place);
}

Json as_json(const Branch& branch) {
    return with_place({{"file", nullptr},
                       {"line", nullptr},
                       {"number", branch.number},
                       {"outcome", branch.outcome},
                       {"covered", branch.is_covered},
                       {"reason", or_null(branch.reason, !branch.is_covered)},
                       {"target", branch.target}},
                      branch.place);
}

Json as_json(const std::map<std::string, SourceFile>& files) {
    Json array = Json::array();
    for (const auto& [name, file] : files) {
        array.push_back({{"file", name},
                         {"sha256", file.sha256},
                         {"text", file.text ? Json(*file.text) : Json()},
                         {"line_hashes", file.line_hashes}});
        if (!file.text) continue;
        for (const CellLine& one : file.cells) array.back()["cells"].push_back({one.cell, one.line, one.is_added});
    }
    return array;
}

Json as_json(const Problem& problem) {
    return with_place({{"topic", problem.topic == Problem::Topic::setting ? "setting" : "annotation"},
                       {"severity", name_of(problem.severity)},
                       {"file", nullptr},
                       {"line", nullptr},
                       {"message", problem.message}},
                      problem.place);
}

Json as_json(const Counted& counted) {
    return with_place({{"name", counted.name},
                       {"file", nullptr},
                       {"line", nullptr},
                       {"ran", counted.ran},
                       {"target", or_null(counted.target, !counted.target.empty())},
                       {"library", or_null(counted.library, !counted.library.empty())},
                       {"excluded", counted.is_excluded},
                       {"presumed", counted.is_presumed},
                       {"stop", or_null(counted.stop, !counted.stop.empty())}},
                      counted.place);
}

Json as_json(const Omission& omission) {
    return with_place({{"name", omission.name}, {"file", nullptr}, {"line", nullptr}, {"reason", omission.reason}},
                      omission.place);
}

Json as_json(const Frame& caller) {
    return with_place({{"file", nullptr}, {"line", nullptr}, {"function", caller.function}}, caller.place);
}

Json as_json(const ServiceAnswer& answer) { return {{"call", answer.call}, {"answer", answer.answer}}; }

Json as_json(const GivenValue& given) { return {{"subject", given.subject}, {"value", given.value}}; }

Json as_json(const std::map<std::string, std::string>& substitutes) {
    Json array = Json::array();
    for (const auto& [subject, reason] : substitutes) array.push_back({{"subject", subject}, {"reason", reason}});
    return array;
}

Json as_json(const TriedInput& input) {
    return {{"name", input.name},
            {"label", input.label},
            {"file", or_null(input.file, !input.file.empty())},
            {"text", or_null(input.text, !input.text.empty())},
            {"source", input.source},
            {"licence", input.licence},
            {"meant", input.was_meant},
            {"taken", input.was_taken},
            {"answer", input.answer},
            {"score", or_null(input.score.value_or(0), input.score.has_value())},
            {"preview", or_null(input.preview, !input.preview.empty())}};
}

Json as_json(const ClauseAccuracy& clause);
Json as_json(const Finding& finding);

template <typename Item>
Json as_json(const std::vector<Item>& items) {
    Json array = Json::array();
    for (const Item& item : items) array.push_back(as_json(item));
    return array;
}

Json as_json(const ClauseAccuracy& clause) {
    return with_place({{"file", nullptr},
                       {"line", nullptr},
                       {"call", clause.call},
                       {"subjects", clause.subjects},
                       {"not_measured", or_null(clause.not_measured, !clause.not_measured.empty())},
                       {"recall", or_null(clause.recall.value_or(0), clause.recall.has_value())},
                       {"interval", or_null(clause.interval, clause.recall.has_value())},
                       {"precision", or_null(clause.precision.value_or(0), clause.precision.has_value())},
                       {"left_out", clause.left_out},
                       {"thresholds", clause.thresholds},
                       {"holds_above", or_null(clause.holds_above, !clause.thresholds.empty())},
                       {"inputs", as_json(clause.inputs)}},
                      clause.place);
}

Json fix_of(const Finding& finding) {
    const FixScore score = finding.fix_score.value_or(FixScore{});
    const bool is_scored = finding.fix_score.has_value();
    return or_null(Json{{"diff", finding.fix.diff},
                        {"edits", edits_as_json(finding.fix.edits)},
                        {"before", or_null(score.before, is_scored)},
                        {"after", or_null(score.after, is_scored)}},
                   !finding.fix.empty());
}

std::string evidence_of(const Finding& finding) {
    if (!finding.evidence.empty()) return finding.evidence;
    return finding.answers.empty() && !finding.is_about_answers ? "direct" : "solved";
}

Json as_json(const TargetResult& target) {
    return with_place({{"name", target.name},
                       {"file", nullptr},
                       {"line", nullptr},
                       {"status", name_of(target.status)},
                       {"reason", target.reason},
                       {"cases", target.cases},
                       {"branches", as_json(target.branches)},
                       {"uncovered", as_json(target.uncovered)},
                       {"calls", target.calls},
                       {"accuracy", as_json(target.accuracy)},
                       {"stubbed", as_json(target.substitutes)},
                       {"expected", target.was_expected},
                       {"position", target.position},
                       {"required", target.is_required},
                       {"named_as", or_null(target.named_as, !target.named_as.empty())},
                       {"time_ran_out", target.time_ran_out},
                       {"ran", target.ran},
                       {"checks", target.checks}},
                      target.place);
}

Json as_json(const Finding& finding) {
    Json remarks = Json::object();
    for (const auto& [label, remark] : finding.remarks) remarks.emplace(label, remark);
    return with_place({{"id", finding.id},
                       {"kind", finding.kind},
                       {"severity", name_of(finding.severity)},
                       {"target", finding.target},
                       {"file", nullptr},
                       {"line", nullptr},
                       {"column", or_null(finding.frame.column, finding.frame.column > 0)},
                       {"end_column", or_null(finding.frame.end_column, finding.frame.column > 0)},
                       {"function", finding.frame.function},
                       {"title", finding.title},
                       {"message", finding.message},
                       {"exception", or_null(finding.exception, !finding.exception.empty())},
                       {"evidence", evidence_of(finding)},
                       {"input", or_null(finding.input, !finding.input.empty())},
                       {"shrunk", finding.shrunk},
                       {"answers", as_json(finding.answers)},
                       {"given", as_json(finding.given)},
                       {"caveat", or_null(finding.caveat, !finding.caveat.empty())},
                       {"matters", finding.matters ? Json(*finding.matters) : Json()},
                       {"callers", as_json(finding.callers)},
                       {"output", or_null(finding.output, !finding.output.empty())},
                       {"remarks", std::move(remarks)},
                       {"rule", or_null(finding.rule, !finding.rule.empty())},
                       {"recall", or_null(finding.recall.value_or(0), finding.recall.has_value())},
                       {"fix", fix_of(finding)},
                       {"source_line", finding.source_line},
                       {"about_answers", finding.is_about_answers},
                       {"rule_cases", finding.rule_cases},
                       {"influence", finding.influence},
                       {"rarity", kRarityNames.at(static_cast<std::size_t>(finding.rarity))},
                       {"cause", finding.cause.empty() ? Json() : Json(finding.cause)},
                       {"others", as_json(finding.others)}},
                      finding.frame.place);
}

/// Writes the report's members one by one, and a list's items too: a large project's would not fit in memory as one
/// tree.
class ReportWriter {
public:
    void add(std::string_view key, const Json& value) {
        start(key);
        append(value, "\n  ");
    }

    template <typename Item>
    void add(std::string_view key, const std::vector<Item>& items) {
        start(key);
        text_ += '[';
        for (const Item& item : items) {
            text_ += &item == items.data() ? "\n    " : ",\n    ";
            append(as_json(item), "\n    ");
        }
        text_ += items.empty() ? "]" : "\n  ]";
    }

    std::string finish() { return std::move(text_ += "\n}\n"); }

private:
    void start(std::string_view key) {
        text_.append(text_.empty() ? "{" : ",").append("\n  \"").append(key).append("\": ");
    }

    void append(const Json& value, std::string_view line_start) {
        const std::string text = to_text(value, 2);
        std::size_t done = 0;
        for (std::size_t end = text.find('\n'); end != std::string::npos; done = end + 1, end = text.find('\n', done))
            text_.append(text, done, end - done).append(line_start);
        text_.append(text, done);
    }

    std::string text_;
};

}  // namespace

Json json_finding(const Finding& finding) { return as_json(finding); }

std::string json_report(const Results& results) {
    ReportWriter report;
    report.add("schema", kReportSchema);
    const Census nothing;
    const Census& census = results.census ? *results.census : nothing;
    report.add("reach", reach_of(results));
    report.add("not_run", results.identity.is_object() ? omissions_of(results) : std::vector<Omission>{});
    report.add("notebooks", Json(results.notebooks));
    report.add("models", census.models);
    report.add("model_calls", census.calls);
    report.add("targets", results.targets);
    report.add("findings", results.findings);
    report.add("flaky", results.flaky);
    report.add("problems", results.problems);
    report.add("notes", Json(results.notes));
    report.add("stubbed", as_json(results.substitutes()));
    report.add("branches", as_json(results.branches));
    report.add("uncovered", results.uncovered);
    report.add("seed", results.seed);
    report.add("seconds", std::round(results.seconds * 100) / 100);
    report.add("interrupted", results.interrupted);
    report.add("ignored", results.ignored);
    report.add("baselined", results.baselined);
    report.add("coverage", results.coverage);
    report.add("files", as_json(results.files));
    report.add("shard",
               {{"number", results.shard.number}, {"count", results.shard.count}, {"idle", results.shard.is_idle}});
    report.add("run", results.identity);
    report.add("version", results.version);
    report.add("project", results.project);
    report.add("repository_folder", results.repository_folder);
    return report.finish();
}

}  // namespace mlassay
