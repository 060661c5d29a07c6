#include "run/baseline.h"

#include "base/error.h"
#include "base/json_text.h"
#include "base/replace_file.h"
#include "base/text.h"
#include "report/shortfall.h"

namespace mlassay {
namespace {

constexpr int kFormat = 1;

/// It has no line number, so that other edits leave the file as it is.
Json entry_for(const Finding& finding) {
    return {{"id", finding.id},
            {"kind", finding.kind},
            {"severity", name_of(finding.severity)},
            {"target", finding.target},
            {"file", finding.frame.place.file},
            {"title", finding.title},
            {"evidence", is_one_of(finding.evidence, {"", "direct", "solved"}) ? "solved" : finding.evidence}};
}

bool is_entry(const Json& entry) {
    const auto is_text = [](const Json& field) { return field.is_string(); };
    return entry.is_object() && entry.contains("id") && std::all_of(entry.begin(), entry.end(), is_text);
}

bool is_still_defined(const fs::path& root, const std::string& target) {
    const std::size_t separator = std::min(target.find("::"), target.size());
    const std::optional<std::string> source = read_file(root / target.substr(0, separator));
    std::string name = target.substr(std::min(separator + 2, target.size()));
    // A dataclass has no constructor in its text.
    name = last_part(name.ends_with(".__init__") ? before_last_part(name) : name);
    return source && (name == "<module>" || contains(*source, name));
}

}  // namespace

Baseline::Baseline(fs::path file, bool will_update) : file_(std::move(file)), will_update_(will_update) {
    if (file_.empty() && will_update) throw Error("--update-baseline needs a file: add --baseline FILE");
    if (file_.empty() || (will_update && !fs::exists(file_))) return;
    if (!is_file(file_)) throw Error("there is no baseline {}: write one with --update-baseline", file_.string());
    const Json content = parse_shallow_json(read_file(file_).value_or(""));
    const Json& format = member(content, "mlassay_baseline");
    if (format.is_number() && format > kFormat)
        throw Error("{} was written by a newer mlassay (format {}): upgrade this one", file_.string(), to_text(format));
    const Json& entries = member(content, "findings");
    if (format != kFormat || !entries.is_array() || !std::all_of(entries.begin(), entries.end(), is_entry)) {
        throw Error("{} is {}: mend it, or move it away and write a new one with --update-baseline", file_.string(),
                    content.is_discarded() ? "not JSON" : "not a baseline");
    }
    for (const Json& entry : entries) entries_[entry.at("id")] = entry;
}

void Baseline::apply(const fs::path& root, Results& results) {
    if (file_.empty()) return;
    if (will_update_) update(root, results);
    if (const std::size_t count = results.shard.count == 1 ? gone(root, results).size() : 0; count > 0) {
        results.notes.push_back(fmt::format("{} of the baseline did not recur: --update-baseline drops {}",
                                            count_of(count, "finding"), count == 1 ? "it" : "them"));
    }
    const auto is_known = [&](const Finding& finding) {
        const auto entry = entries_.find(finding.id);
        // What failed nothing when it was listed was never accepted.
        return entry != entries_.end() &&
               (finding.severity == Severity::note || member(entry->second, "severity") != "note");
    };
    std::ranges::copy_if(results.findings, std::back_inserter(results.baselined), is_known);
    std::erase_if(results.findings, is_known);
}

void Baseline::update(const fs::path& root, Results& results) {
    const auto is_wrong_setting = [](const Problem& problem) {
        return problem.topic == Problem::Topic::setting && problem.severity == Severity::error;
    };
    if (!shortfall_of(results).empty() || std::ranges::any_of(results.problems, is_wrong_setting)) {
        results.problems.push_back({{file_.filename(), 0},
                                    "the baseline is left as it was, because the run is not a whole one",
                                    Severity::error,
                                    Problem::Topic::setting});
        return;
    }
    for (const std::string& id : gone(root, results)) entries_.erase(id);
    for (const Finding& finding : results.findings) entries_[finding.id] = entry_for(finding);
    Json::array_t entries;
    for (const auto& [id, entry] : entries_) entries.push_back(entry);
    std::ranges::stable_sort(entries, {}, [](const Json& entry) { return text_member(entry, "file"); });
    const std::string text = to_text({{"mlassay_baseline", kFormat}, {"findings", entries}}, 2) + "\n";
    try {
        replace_file(file_, text);
        results.notes.push_back(
            fmt::format("{} now lists {}", file_.filename().string(), count_of(entries.size(), "finding")));
    } catch (const Error& error) {
        results.problems.push_back({{file_.filename(), 0}, error.what(), Severity::error, Problem::Topic::setting});
    }
}

std::vector<std::string> Baseline::gone(const fs::path& root, const Results& results) const {
    std::map<std::string_view, const TargetResult*> targets;
    for (const TargetResult& target : results.targets) targets.emplace(target.name, &target);
    std::set<std::string_view> found;
    for (const Finding& finding : results.findings) found.insert(finding.id);
    std::vector<std::string> ids;
    for (const auto& [id, entry] : entries_) {
        const std::string name = text_member(entry, "target");
        const std::string evidence = text_member(entry, "evidence");
        const auto target = targets.find(name);
        const bool was_sought = target == targets.end()
                                    ? !results.files.empty() && is_file(root / results.files.begin()->first) &&
                                          !is_still_defined(root, name)
                                    : target->second->status == Status::tested &&
                                          (evidence == "solved" || member(results.identity, "--answers") == evidence);
        if (was_sought && !found.contains(id)) ids.push_back(id);
    }
    return ids;
}

}  // namespace mlassay
