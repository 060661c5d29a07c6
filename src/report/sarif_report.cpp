#include <fmt/format.h>

#include "base/error.h"
#include "base/percent_encoding.h"
#include "base/text.h"
#include "judge/manual.h"
#include "report/ci_reports.h"
#include "report/markup.h"
#include "report/shortfall.h"
#include "report/tested_share.h"
#include "report/text_finding.h"
#include "report/text_report.h"

namespace mlassay {
namespace {

/// Square brackets would start a link, and braces a placeholder.
Json message_of(const std::string& text) {
    return {{"text", replace_all(replace_all(replace_all(text, "{", "{{"), "}", "}}"), "](", "\\](")}};
}

Json artifact_of(const Results& results, const std::string& file) {
    return {{"uri", percent_encoded(repository_path(results, file))}, {"uriBaseId", "%SRCROOT%"}};
}

Json location_of(const Results& results, const Frame& frame) {
    Json region{{"startLine", std::max(frame.place.file_line(), 1)}};
    const bool has_columns = frame.column > 0 && frame.place.in_cell.cell == 0;
    if (has_columns) region["startColumn"] = frame.column;
    if (has_columns && frame.end_column > frame.column) region["endColumn"] = frame.end_column;
    Json location;
    location["physicalLocation"] = {{"artifactLocation", artifact_of(results, frame.place.file)}, {"region", region}};
    if (!frame.function.empty()) location["logicalLocations"][0] = {{"name", frame.function}, {"kind", "function"}};
    return location;
}

Json fixes_of(const Results& results, const Finding& finding) {
    // A replacement in a notebook would have to be one of its JSON.
    if (finding.fix.empty() || finding.fix.edits[0].place.in_cell.cell > 0) return {};
    Json replacements;
    for (const Edit& edit : finding.fix.edits) {
        Json& replacement = replacements.emplace_back();
        Json& region = replacement["deletedRegion"] = {{"startLine", edit.place.line}};
        if (!edit.replaced) region.update({{"startColumn", 1}, {"endColumn", 1}});
        replacement["insertedContent"]["text"] = edit.text + (edit.replaced ? "" : "\n");
    }
    Json fixes;
    fixes[0]["artifactChanges"][0] = {{"artifactLocation", artifact_of(results, finding.fix.edits[0].place.file)},
                                      {"replacements", std::move(replacements)}};
    return fixes;
}

/// Code scanning shows a related location only where the message links to it, by its id.
std::string links_to_callers(const Finding& finding) {
    std::string text;
    for (std::size_t i = 0; i < finding.callers.size(); ++i) {
        std::string label = message_of(finding.callers[i].place.text()).at("text");
        for (const std::string_view sign : {"\\", "[", "]"})
            label = replace_all(label, sign, fmt::format("\\{}", sign));
        text += fmt::format("{}[{}]({})", i == 0 ? "\ncallers: " : ", ", label, i + 1);
    }
    return text;
}

Json result_of(const Results& results, const Finding& finding) {
    Json result{{"ruleId", finding.kind},
                {"level", name_of(finding.severity)},
                {"message", message_of(description_of(finding))},
                {"locations", Json::array({location_of(results, finding.frame)})}};
    result["message"]["text"].get_ref<std::string&>() += links_to_callers(finding);
    result["partialFingerprints"]["mlassayId/v1"] = finding.id;
    if (const auto file = results.files.find(finding.frame.place.file); file != results.files.end()) {
        const auto hash = file->second.line_hashes.find(std::max(finding.frame.place.line, 1));
        if (hash != file->second.line_hashes.end())
            result["partialFingerprints"]["primaryLocationLineHash"] = hash->second;
    }
    result["properties"] = {{"target", finding.target}, {"replay", "mlassay replay " + finding.id}};
    for (std::size_t i = 0; i < finding.callers.size(); ++i) {
        Json& caller = result["relatedLocations"][i] = location_of(results, finding.callers[i]);
        caller.update({{"id", i + 1}, {"message", message_of("called from here")}});
    }
    if (Json fixes = fixes_of(results, finding); !fixes.is_null()) result["fixes"] = std::move(fixes);
    return result;
}

Json rule_of(const std::string& kind) {
    Json rule{{"id", kind}, {"shortDescription", message_of(kind)}};
    rule["fullDescription"] = message_of(manual_summary(kind));
    rule["help"] = message_of(std::string(manual_page(kind)));
    rule["help"]["markdown"] = rule["help"]["text"];
    return rule;
}

Json invocation_of(const Results& results) {
    const std::string shortfall = shortfall_of(results);
    Json notifications = Json::array();
    const auto notify = [&](Severity severity, const std::string& text, const Place& place) {
        notifications.push_back({{"level", name_of(severity)}, {"message", message_of(text)}});
        if (!place.file.empty()) notifications.back()["locations"][0] = location_of(results, {place, ""});
    };
    notify(Severity::note, timeless_summary(results), {});
    if (const std::string remark = time_remark(results); !remark.empty()) notify(Severity::warning, remark, {});
    if (!shortfall.empty()) notify(Severity::error, shortfall, {});
    for (const Problem& problem : results.problems) notify(problem.severity, problem.message, problem.place);
    for (const TargetResult& target : results.targets) {
        if (target.status == Status::blocked)
            notify(Severity::warning, fmt::format("{} is blocked: {}", target.name, target.reason), target.place);
    }
    for (const std::string& note : results.notes) notify(Severity::note, note, {});
    // Code scanning refuses the upload of an unsuccessful run. That is right only where it has no finding to lose, and
    // its silence would close alerts that nobody has looked at.
    return {{"executionSuccessful", !results.findings.empty() || !is_void(results)},
            {"toolExecutionNotifications", notifications}};
}

}  // namespace

std::string sarif_report(const Results& results) {
    Json run{{"columnKind", "unicodeCodePoints"}, {"results", Json::array()}};
    std::set<std::string> kinds;
    for (const Finding& finding : results.findings) {
        kinds.insert(finding.kind);
        run["results"].push_back(result_of(results, finding));
    }
    run["tool"]["driver"] = {{"name", "mlassay"}, {"version", results.version}, {"rules", Json::array()}};
    for (const std::string& kind : kinds) run["tool"]["driver"]["rules"].push_back(rule_of(kind));
    run["invocations"][0] = invocation_of(results);
    // Not as suppressed results, since some code hosts would show them as open.
    run["properties"] = {
        {"reach", reach_of(results)}, {"ignored", results.ignored.size()}, {"baselined", results.baselined.size()}};
    const Json log{
        {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
        {"version", "2.1.0"},
        {"runs", Json::array({run})}};
    return to_text(log, 2) + "\n";
}

}  // namespace mlassay
