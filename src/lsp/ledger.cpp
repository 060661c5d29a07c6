#include "lsp/ledger.h"

#include "model/edit.h"

namespace mlassay::lsp {
namespace {

TargetName name_in(const Job& job, const std::string& full) {
    const std::size_t separator = std::min(full.find("::"), full.size());
    return {job.scope().root / full.substr(0, separator), full.substr(std::min(separator + 2, full.size()))};
}

Severity severity_of(const Json& entry) {
    if (entry.at("severity") == "error") return Severity::error;
    return entry.at("severity") == "warning" ? Severity::warning : Severity::note;
}

KnownTarget known_target(const Json& target, Anchor anchor) {
    return {std::move(anchor), target.at("status"), target.at("reason"), target.at("cases")};
}

std::optional<KnownFinding::Fix> fix_of(const Job& job, const Json& finding) {
    const std::vector<Edit> edits = read_fix(member(finding, "fix")).edits;
    if (edits.size() != 1) return std::nullopt;
    const Edit& edit = edits[0];
    const std::optional<Anchor> line = job.anchor({{"file", edit.place.file}, {"line", edit.place.line}});
    // In another encoding than UTF-8, the edit's text is not what the editor has.
    if (!line || line->text->line(line->line) != edit.replaced) return std::nullopt;
    return KnownFinding::Fix{{line->file, line->text, line->line, 0, SIZE_MAX}, edit.text};
}

KnownFinding known_finding(const Job& job, const Json& finding, const Json& report, Anchor anchor) {
    KnownFinding known{text_member(finding, "id") + "@" + job.scope().root.string(),
                       name_in(job, finding.at("target")),
                       std::move(anchor),
                       severity_of(finding),
                       explain(finding, report),
                       {},
                       fix_of(job, finding)};
    for (const Json& caller : member(finding, "callers")) {
        if (std::optional<Anchor> place = job.anchor(caller))
            known.callers.emplace_back(std::move(*place), caller.at("function"));
    }
    return known;
}

}  // namespace

void Ledger::record_scan(const Job& job, const Json& report, const Projects& projects) {
    ++revision_;
    failures_.erase(job.scope());
    std::map<fs::path, bool> ours;  // a project within this one has a scan of its own
    const auto is_ours = [&](const fs::path& file) {
        if (!ours.contains(file)) ours[file] = projects.scope_of(file) == job.scope();
        return ours[file];
    };
    std::map<TargetName, KnownTarget> listed;
    // A half-typed file keeps what it had, and so does one that changed during the scan.
    std::set<fs::path> unsettled;
    for (const Json& target : report.at("targets")) {
        const TargetName name = name_in(job, target.at("name"));
        const std::optional<Anchor> anchor = job.anchor(target);
        if (!anchor || name.name.empty()) unsettled.insert(name.file);
        if (anchor && is_ours(name.file)) listed.emplace(name, known_target(target, *anchor));
    }
    const auto is_gone = [&](const TargetName& name) {
        return !listed.contains(name) && (name.name.empty() || !unsettled.contains(name.file)) && is_ours(name.file);
    };
    std::erase_if(targets_, [&](const auto& entry) { return is_gone(entry.first); });
    std::erase_if(outcomes_, [&](const auto& entry) { return is_gone(entry.first); });
    // A test may reach targets that no scan lists, so only the findings of those that went are dropped.
    std::erase_if(findings_,
                  [&](const KnownFinding& finding) { return finding.was_listed && is_gone(finding.target); });
    for (auto& [name, target] : listed) targets_.insert_or_assign(name, std::move(target));
    record_problems(job, report, {});
}

std::size_t Ledger::record_test(const Job& job, const Json& report) {
    ++revision_;
    std::set<fs::path> examined;
    for (const Json& target : report.at("targets")) {
        // Only a test that ran to its end shows that a bug is gone.
        if (report.at("interrupted") == true) break;
        const TargetName name = name_in(job, target.at("name"));
        const std::optional<Anchor> anchor = job.anchor(target);
        if (target.at("status") == "tested")
            std::erase_if(findings_, [&](const KnownFinding& finding) { return finding.target == name; });
        examined.insert(name.file);
        outcomes_.erase(name);
        if (!anchor) continue;
        const auto count_in = [&](const std::string& list) {
            const auto is_own = [&](const Json& finding) { return finding.at("target") == target.at("name"); };
            return static_cast<std::size_t>(std::ranges::count_if(report.at(list), is_own));
        };
        const std::size_t met = job.findings_of(target.at("name"));
        const std::size_t accepted = std::min(met, count_in("ignored") + count_in("baselined"));
        KnownTarget& outcome = outcomes_[name] = known_target(target, *anchor);
        outcome.findings = std::max(count_in("findings"), met - accepted);
    }
    std::size_t unplaced = 0;
    for (const Json& finding : report.at("findings")) {
        std::optional<Anchor> anchor = job.anchor(finding);
        if (!anchor) {
            if (!finding.contains("cell")) ++unplaced;
            continue;
        }
        KnownFinding known = known_finding(job, finding, report, std::move(*anchor));
        known.was_listed = targets_.contains(known.target);
        std::erase_if(findings_,
                      [&](const KnownFinding& old) { return old.id == known.id && old.target == known.target; });
        findings_.push_back(std::move(known));
    }
    record_problems(job, report, examined);
    return unplaced;
}

void Ledger::record_problems(const Job& job, const Json& report, const std::set<fs::path>& examined) {
    std::erase_if(problems_, [&](const KnownProblem& problem) {
        return problem.topic == "setting" ? problem.root == job.scope().root : examined.contains(problem.anchor.file);
    });
    for (const Json& problem : report.at("problems")) {
        const std::optional<Anchor> anchor = job.anchor(problem);
        if (!anchor) continue;
        std::erase_if(problems_, [&](const KnownProblem& old) {
            return old.anchor.file == anchor->file && old.anchor.line == anchor->line &&
                   problem.at("message") == old.message;
        });
        problems_.push_back(
            {job.scope().root, *anchor, severity_of(problem), problem.at("topic"), problem.at("message")});
    }
}

void Ledger::record_failure(const Scope& scope, const std::string& reason) {
    ++revision_;
    failures_[scope] = reason;
}

void Ledger::keep_only(const std::set<Scope>& scopes) {
    ++revision_;
    const auto is_outside = [&](const fs::path& file) {
        return std::ranges::none_of(scopes, [&](const Scope& scope) { return is_inside(file, scope.path); });
    };
    std::erase_if(targets_, [&](const auto& entry) { return is_outside(entry.first.file); });
    std::erase_if(outcomes_, [&](const auto& entry) { return is_outside(entry.first.file); });
    std::erase_if(findings_, [&](const KnownFinding& finding) { return is_outside(finding.target.file); });
    std::erase_if(problems_, [&](const KnownProblem& problem) {
        return std::ranges::find(scopes, problem.root, &Scope::root) == scopes.end();
    });
    std::erase_if(failures_, [&](const auto& entry) { return !scopes.contains(entry.first); });
}

const KnownTarget* Ledger::outcome_of(const TargetName& target) const {
    const auto found = outcomes_.find(target);
    return found == outcomes_.end() ? nullptr : &found->second;
}

std::vector<const KnownFinding*> Ledger::findings() const {
    std::map<std::string_view, const KnownFinding*> newest;
    for (const KnownFinding& finding : findings_) newest[finding.id] = &finding;
    std::vector<const KnownFinding*> distinct;
    for (const KnownFinding& finding : findings_) {
        if (newest[finding.id] == &finding) distinct.push_back(&finding);
    }
    return distinct;
}

}  // namespace mlassay::lsp
