#include "lsp/features.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "lsp/hover_text.h"

namespace mlassay::lsp {
namespace {

constexpr std::size_t kLongestTitle = 100;

Json diagnostic(const Range& range, Severity severity, const std::string& code, const std::string& message) {
    return {{"range", as_json(range)},
            {"severity", level_of(severity)},
            {"code", code},
            {"source", "mlassay"},
            {"message", message}};
}

Json diagnostic(Session& session, const KnownFinding& finding, const Range& range) {
    const Explanation& said = finding.explanation;
    Json json = diagnostic(range, finding.severity, said.kind, said.title + ": " + split(said.message, '\n')[0]);
    for (const auto& [anchor, function] : finding.callers) {
        const std::optional<Range> call = session.documents.locate(anchor);
        if (!call || !session.editor.abilities.related_information) continue;
        const Json location{{"uri", session.documents.uri(anchor.file)}, {"range", as_json(*call)}};
        json["relatedInformation"].push_back({{"location", location}, {"message", "called from " + function}});
    }
    return json;
}

Json command(const std::string& title, std::string_view name, Json arguments) {
    return {{"title", title}, {"command", name}, {"arguments", std::move(arguments)}};
}

Json arguments_for(const Session& session, const TargetName& target) {
    return Json::array({session.documents.uri(target.file), target.name});
}

std::vector<std::pair<const KnownFinding*, Range>> findings_in(Session& session, const fs::path& file,
                                                               const Range& range) {
    std::vector<std::pair<const KnownFinding*, Range>> found;
    for (const KnownFinding* finding : session.ledger.findings()) {
        const std::optional<Range> place =
            finding->anchor.file == file ? session.documents.locate(finding->anchor) : std::nullopt;
        if (place && place->touches(range)) found.emplace_back(finding, *place);
    }
    return found;
}

}  // namespace

std::map<fs::path, Json> diagnostics(Session& session) {
    std::map<fs::path, Json> by_file;
    for (const KnownFinding* finding : session.ledger.findings()) {
        if (const std::optional<Range> range = session.documents.locate(finding->anchor))
            by_file[finding->anchor.file].push_back(diagnostic(session, *finding, *range));
    }
    for (const KnownProblem& problem : session.ledger.problems()) {
        if (const std::optional<Range> range = session.documents.locate(problem.anchor))
            by_file[problem.anchor.file].push_back(
                diagnostic(*range, problem.severity, problem.topic, problem.message));
    }
    return by_file;
}

std::string outcome_text(Session& session, const TargetName& target) {
    const KnownTarget* outcome = session.ledger.outcome_of(target);
    if (outcome == nullptr) return "";
    std::string text =
        outcome->status == "tested" ? "no findings in " + count_of(outcome->cases, "case") : outcome->status;
    if (outcome->findings > 0) text = count_of(outcome->findings, "finding");
    return session.documents.has_changed(outcome->anchor) ? text + ", edited since" : text;
}

Json code_lenses(Session& session, const fs::path& file, const std::vector<TargetName>& running) {
    std::multimap<Position, Json> lenses;
    const auto& targets = session.ledger.targets();
    for (auto entry = targets.lower_bound({file, ""}); entry != targets.end() && entry->first.file == file; ++entry) {
        const auto& [name, target] = *entry;
        const std::optional<Range> range = session.documents.locate(target.anchor);
        if (!range || target.status != "testable") continue;
        const std::string outcome = outcome_text(session, name);
        std::string title = name.name == "<module>" ? "Test script" : "Test";
        if (!outcome.empty()) title += " (" + outcome + ")";
        const bool is_running = has(running, name);
        const Json action = command(is_running ? "Cancel test" : title, is_running ? kCancelCommand : kTestCommand,
                                    arguments_for(session, name));
        lenses.emplace(range->start, Json{{"range", as_json(*range)}, {"command", action}});
    }
    Json in_order = Json::array();
    for (auto& [start, lens] : lenses) in_order.push_back(std::move(lens));
    return in_order;
}

Json hover(Session& session, const fs::path& file, const Position& position) {
    const auto found = findings_in(session, file, {position, position});
    if (found.empty()) return {};
    const bool as_markdown = session.editor.abilities.markdown;
    std::vector<std::string> texts;
    texts.reserve(found.size());
    for (const auto& [finding, range] : found)
        texts.push_back(hover_text(finding->explanation, session.documents.has_changed(finding->anchor), as_markdown));
    const Json contents{{"kind", as_markdown ? "markdown" : "plaintext"},
                        {"value", fmt::format("{}", fmt::join(texts, "\n---\n\n"))}};
    return {{"contents", contents}, {"range", as_json(found[0].second)}};
}

Json fix_edit(Session& session, const KnownFinding& finding) {
    const std::optional<Range> range = finding.fix ? session.documents.locate(finding.fix->line) : std::nullopt;
    if (!range) return {};
    const fs::path& file = finding.fix->line.file;
    // A line is followed by its ASCII alone where the file's encoding is unknown, which is too little to rewrite it by.
    const std::string_view line = session.documents.current(file)->line(range->start.line);
    if (trim(line) != trim(finding.fix->line.text->line(finding.fix->line.line))) return {};

    const Json edits = Json::array({{{"range", as_json(*range)}, {"newText", finding.fix->text}}});
    if (!session.editor.abilities.versioned_edits)
        return {{"changes", Json::object({{session.documents.uri(file), edits}})}};
    const Json document{{"uri", session.documents.uri(file)}, {"version", session.documents.version(file)}};
    return {{"documentChanges", Json::array({{{"textDocument", document}, {"edits", edits}}})}};
}

Json code_actions(Session& session, const fs::path& file, const Range& range, const Json& only) {
    Json actions = Json::array();
    if (only.is_array() && !has(only, "quickfix") && !has(only, "")) return actions;
    const Abilities& abilities = session.editor.abilities;
    std::vector<Json> retests;
    // Anywhere on its line.
    for (const auto& [finding, place] :
         findings_in(session, file, {{range.start.line, 0}, {range.end.line, SIZE_MAX}})) {
        const Json retest = command(fmt::format("Test {} again", finding->target.name), kTestCommand,
                                    arguments_for(session, finding->target));
        if (!has(retests, retest)) retests.push_back(retest);
        const Json edit = fix_edit(session, *finding);
        if (edit.is_null()) continue;
        const std::string title = "Change to: " + printable(abbreviate(trim(finding->fix->text), kLongestTitle));
        if (abilities.action_literals) {
            actions.push_back({{"title", title},
                               {"kind", "quickfix"},
                               {"diagnostics", Json::array({diagnostic(session, *finding, place)})},
                               {"edit", edit}});
        } else if (abilities.applies_edits) {
            actions.push_back(command(title, kFixCommand, Json::array({finding->id})));
        }
    }
    for (const Json& retest : retests)
        actions.push_back(abilities.action_literals
                              ? Json{{"title", retest.at("title")}, {"kind", "quickfix"}, {"command", retest}}
                              : retest);
    return actions;
}

}  // namespace mlassay::lsp
