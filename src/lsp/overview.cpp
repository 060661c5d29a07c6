#include "lsp/overview.h"

#include "base/text.h"
#include "lsp/features.h"
#include "lsp/uri.h"

namespace mlassay::lsp {
namespace {

constexpr int kVersion = 1;

bool covers(const TargetName& subject, const TargetName& target) {
    return subject.file.empty() ||
           (is_inside(target.file, subject.file) && (subject.name.empty() || subject.name == target.name));
}

std::string state_of(Session& session, const TargetName& name, const KnownTarget& target, bool is_running) {
    if (target.status != "testable") return target.status;
    if (is_running) return "running";
    const KnownTarget* outcome = session.ledger.outcome_of(name);
    if (outcome == nullptr || session.documents.has_changed(outcome->anchor)) return "untested";
    if (outcome->findings > 0) return "failed";
    return outcome->status == "tested" ? "passed" : "blocked";
}

Json target_entry(Session& session, const TargetName& name, const KnownTarget& target, bool is_running) {
    const std::optional<Range> range = session.documents.locate(target.anchor);
    const KnownTarget* outcome = session.ledger.outcome_of(name);
    return {{"uri", session.documents.uri(name.file)},
            {"name", name.name},
            {"range", range ? as_json(*range) : Json()},
            {"testable", target.status == "testable"},
            {"state", state_of(session, name, target, is_running)},
            {"outcome", target.status == "testable" ? outcome_text(session, name) : ""},
            {"reason", outcome != nullptr && !outcome->reason.empty() ? outcome->reason : target.reason}};
}

Json finding_entry(Session& session, const KnownFinding& finding, const Range& range) {
    const Explanation& said = finding.explanation;
    Json details = Json::array();
    for (const auto& [label, text, is_code] : said.details)
        details.push_back({{"label", label}, {"text", text}, {"isCode", is_code}});
    Json triggers = Json::array();
    for (const Trigger& trigger : said.triggers) {
        triggers.push_back({{"name", trigger.name},
                            {"uri", is_file(trigger.file) ? Json(uri_of(trigger.file)) : Json()},
                            {"preview", trigger.preview},
                            {"text", trigger.text},
                            {"verdict", trigger.verdict},
                            {"answer", trigger.answer},
                            {"credit", trigger.credit}});
    }
    return {{"id", finding.id},
            {"uri", session.documents.uri(finding.anchor.file)},
            {"range", as_json(range)},
            {"target", {{"uri", session.documents.uri(finding.target.file)}, {"name", finding.target.name}}},
            {"kind", said.kind},
            {"severity", name_of(finding.severity)},
            {"title", said.title},
            {"message", said.message},
            {"stale", session.documents.has_changed(finding.anchor)},
            {"details", std::move(details)},
            {"triggers", std::move(triggers)},
            {"diff", said.diff},
            {"canFix", !fix_edit(session, finding).is_null()},
            {"advice", said.advice.empty() ? std::vector<std::string>{} : split(said.advice, '\n')}};
}

}  // namespace

Json overview(Session& session, const std::vector<TargetName>& running, bool is_scanning) {
    Json targets = Json::array();
    for (const auto& entry : session.ledger.targets()) {
        const bool is_running =
            std::ranges::any_of(running, [&](const TargetName& subject) { return covers(subject, entry.first); });
        targets.push_back(target_entry(session, entry.first, entry.second, is_running));
    }
    Json findings = Json::array();
    std::size_t withdrawn = 0;
    for (const KnownFinding* finding : session.ledger.findings()) {
        const std::optional<Range> range = session.documents.locate(finding->anchor);
        if (range) findings.push_back(finding_entry(session, *finding, *range));
        withdrawn += range ? 0U : 1U;
    }
    Json failures = Json::array();
    for (const auto& [scope, reason] : session.ledger.failures())
        failures.push_back({{"uri", uri_of(scope.path)}, {"reason", reason}});
    return {{"version", kVersion},
            {"scanning", is_scanning},
            {"testing", !running.empty()},
            {"targets", std::move(targets)},
            {"findings", std::move(findings)},
            {"withdrawn", withdrawn},
            {"failures", std::move(failures)}};
}

}  // namespace mlassay::lsp
