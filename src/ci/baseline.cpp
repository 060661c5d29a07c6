#include "ci/baseline.h"

#include "base/error.h"
#include "base/json_text.h"
#include "base/python_text.h"
#include "base/replace_file.h"
#include "base/text.h"
#include "report/shortfall.h"
#include "source/source.h"

namespace mlassay {
namespace {

constexpr int kFormat = 1;

/// The checkout, or where `merge` has none, the source that the reports hold.
LinesOf source_of(const fs::path& root, const Results& results) {
    const bool has_checkout = !results.files.empty() && is_file(root / results.files.begin()->first);
    return [root, has_checkout,
            &files = results.files](const std::string& file) -> std::optional<std::vector<std::string>> {
        if (const auto held = files.find(file); held != files.end() && held->second.text)
            return split(*held->second.text, '\n');
        std::error_code error;
        const Source source = Source::read(root / file);
        if (!has_checkout || (fs::exists(root / file, error) && !source.is_readable())) return std::nullopt;
        return source.lines();
    };
}

bool is_target_gone(const std::string& target, const Results& results, const LinesOf& lines_of) {
    if (std::ranges::find(results.targets, target, &TargetResult::name) != results.targets.end()) return false;
    const std::size_t separator = std::min(target.find("::"), target.size());
    const std::optional<std::vector<std::string>> lines = lines_of(target.substr(0, separator));
    if (!lines) return false;
    std::string name = target.substr(std::min(separator + 2, target.size()));
    // A dataclass has no constructor in its text.
    name = last_part(name.ends_with(".__init__") ? before_last_part(name) : name);
    const auto has_name = [&](const std::string& line) {
        return std::ranges::any_of(python_tokens(line), [&](const PythonToken& token) {
            return encode_utf8(decode_utf8(line.substr(token.start, token.end - token.start))) == name;
        });
    };
    return name == "<module>" ? lines->empty() : std::ranges::none_of(*lines, has_name);
}

/// The finding as each of its targets met it.
std::vector<Finding> witnesses_of(Finding finding) {
    std::vector<Finding> witnesses = std::exchange(finding.others, {});
    witnesses.insert(witnesses.begin(), std::move(finding));
    return witnesses;
}

bool is_met_in(const BaselineEntry& entry, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&, id = entry.id(), target = entry.target()](const Finding& finding) {
        return finding.id == id && (entry.stands_for_all_targets() || finding.target == target ||
                                    std::ranges::count(finding.others, target, &Finding::target) > 0);
    });
}

/// A failure that is ignored or flaky is not gone either.
bool has_recurred(const BaselineEntry& entry, const Results& results) {
    return is_met_in(entry, results.findings) || is_met_in(entry, results.ignored) || is_met_in(entry, results.flaky);
}

/// With the entry's own case, or else the one in the store.
std::optional<StoredFinding> case_of(const BaselineEntry& entry, const fs::path& root) {
    if (std::optional<StoredFinding> own = entry.as_stored(); own || !Store::exists_in(root)) return own;
    for (StoredFinding& stored : Store(root).of_target(entry.target())) {
        if (stored.id == entry.id() && !stored.stored_case.is_null()) return std::move(stored);
    }
    return std::nullopt;
}

bool is_mended(const BaselineEntry& entry, const BaselineRun& run, const Results& results, const LinesOf& lines_of) {
    try {
        if (const std::optional<StoredFinding> stored = run.is_fixed ? case_of(entry, run.root) : std::nullopt)
            return run.is_fixed(*stored);
    } catch (const Error&) {
        return false;
    }
    return entry.is_ruled_out(results, lines_of);
}

std::size_t count_findings(const std::vector<BaselineEntry>& entries) {
    std::set<std::string> ids;
    for (const BaselineEntry& entry : entries) ids.insert(entry.id());
    return ids.size();
}

/// Adds an entry for each target of each finding, in place of those that it had.
void add_findings(std::vector<BaselineEntry>& entries, const BaselineRun& run, const Results& results,
                  const LinesOf& lines_of) {
    for (const Finding& finding : results.findings) {
        const auto is_for_all = [&](const BaselineEntry& one) {
            return one.id() == finding.id && one.stands_for_all_targets();
        };
        if (!run.is_partial) std::erase_if(entries, is_for_all);
        for (const Finding& witness : witnesses_of(finding)) {
            const auto earlier = std::ranges::find_if(entries, [&](const BaselineEntry& one) {
                return one.id() == witness.id && one.target() == witness.target && !one.stands_for_all_targets();
            });
            BaselineEntry entry(witness, results, lines_of, earlier == entries.end() ? nullptr : &*earlier);
            (earlier == entries.end() ? entries.emplace_back(Json()) : *earlier) = std::move(entry);
        }
    }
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
    if (format != kFormat || !entries.is_array() ||
        !std::all_of(entries.begin(), entries.end(), BaselineEntry::is_one)) {
        throw Error("{} is {}: mend it, or move it away and write a new one with --update-baseline", file_.string(),
                    content.is_discarded() ? "not JSON in UTF-8" : "not a baseline");
    }
    for (const Json& entry : entries) entries_.emplace_back(entry);
}

void Baseline::apply(const BaselineRun& run, Results& results) {
    if (file_.empty()) return;
    const LinesOf lines_of = source_of(run.root, results);
    if (will_update_) {
        update(run, results);
    } else if (results.shard.count == 1) {
        std::vector<BaselineEntry> absent;
        std::ranges::copy_if(entries_, std::back_inserter(absent), [&](const BaselineEntry& entry) {
            return !has_recurred(entry, results) &&
                   (entry.was_sought(results) || is_target_gone(entry.target(), results, lines_of));
        });
        if (!absent.empty()) {
            results.notes.push_back(
                fmt::format("{} of the baseline did not recur: --update-baseline drops what is gone",
                            count_of(count_findings(absent), "finding")));
        }
    }
    set_known_aside(lines_of, results);
}

void Baseline::set_known_aside(const LinesOf& lines_of, Results& results) const {
    std::size_t unnamed = 0;
    for (Finding& finding : std::exchange(results.findings, {})) {
        std::optional<Finding> known;
        std::optional<Finding> fresh;
        for (Finding& witness : witnesses_of(std::move(finding))) {
            std::erase_if(witness.remarks, [](const auto& remark) { return remark.first == "new"; });  // by a shard
            bool is_covered = false;
            bool is_named = witness.is_about_answers;
            for (const BaselineEntry& entry : entries_) {
                if (entry.id() != witness.id || !entry.covers(witness, lines_of)) continue;
                is_covered = true;
                is_named |= entry.target() == witness.target;
            }
            unnamed += is_covered && !is_named ? 1 : 0;
            std::optional<Finding>& group = is_covered ? known : fresh;
            (group ? group->others.emplace_back() : group.emplace()) = std::move(witness);
        }
        if (known && fresh) fresh->remarks.emplace_back("new", "the baseline has this line, but not this way to it");
        if (known) results.baselined.push_back(std::move(*known));
        if (fresh) results.findings.push_back(std::move(*fresh));
    }
    if (unnamed == 0) return;
    results.notes.push_back(
        fmt::format("the baseline doesn't say which callers it knows, so {} taken for known: run --update-baseline on "
                    "the whole project",
                    count_of(unnamed, "failure at its lines was", "failures at its lines were")));
}

void Baseline::update(const BaselineRun& run, Results& results) {
    const auto refuse = [&](const std::string& reason) {
        results.problems.push_back({{file_.filename(), 0}, reason, Severity::error, Problem::Topic::setting});
    };
    const auto is_wrong_setting = [](const Problem& problem) {
        return problem.topic == Problem::Topic::setting && problem.severity == Severity::error;
    };
    if (is_void(results) || std::ranges::any_of(results.problems, is_wrong_setting)) {
        refuse("the baseline is left as it was, because the run is not a whole one");
        return;
    }
    const LinesOf lines_of = source_of(run.root, results);
    std::vector<BaselineEntry> entries;
    std::vector<BaselineEntry> doubtful;
    for (const BaselineEntry& entry : entries_) {
        // An old entry covers every target that reaches its helper, and a partial run may have left some of them out.
        const bool may_go = !has_recurred(entry, results) &&
                            !(run.is_partial && entry.stands_for_all_targets() && entry.is_in_helper());
        if (may_go && is_target_gone(entry.target(), results, lines_of)) continue;
        if (may_go && entry.was_sought(results)) {
            if (is_mended(entry, run, results, lines_of)) continue;
            doubtful.push_back(entry);
        }
        entries.push_back(entry);
    }
    add_findings(entries, run, results, lines_of);
    std::ranges::stable_sort(entries, {},
                             [](const BaselineEntry& one) { return std::tuple(one.file(), one.id(), one.target()); });
    try {
        write(entries);
    } catch (const Error& error) {
        refuse(error.what());
        return;
    }
    std::string note =
        fmt::format("{} now lists {}", file_.filename().string(), count_of(count_findings(entries), "finding"));
    if (!doubtful.empty())
        note += fmt::format(", with {} that did not recur but may still be there", count_findings(doubtful));
    results.notes.push_back(std::move(note));
    entries_ = std::move(entries);
}

void Baseline::write(const std::vector<BaselineEntry>& entries) const {
    Json listed = Json::array();
    for (const BaselineEntry& entry : entries) listed.push_back(entry.json());
    const std::string text = to_text({{"mlassay_baseline", kFormat}, {"findings", std::move(listed)}}, 2) + "\n";
    // An editor or git may have given it a byte-order mark or other line ends, which it keeps.
    replace_file(file_, Source(read_file(file_).value_or("")).rewritten(text).bytes());
}

}  // namespace mlassay
