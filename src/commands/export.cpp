#include "commands/export.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/replace_file.h"
#include "base/sha256.h"
#include "base/text.h"
#include "ci/ignore_comments.h"
#include "commands/test_upgrade.h"
#include "commands/testing.h"
#include "examine/merging.h"
#include "export/test_writers.h"
#include "report/json_reader.h"
#include "scan/source_kinds.h"
#include "source/source.h"

namespace mlassay {
namespace {

std::string file_of(const StoredFinding& stored) { return stored.target.substr(0, stored.target.find("::")); }

}  // namespace

Exporter::Exporter(fs::path root, fs::path folder) : root_(std::move(root)), folder_(std::move(folder)) {
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    if (fs::exists(folder_) && !is_folder(folder_))
        throw Error("--output must be a folder, and {} is not", folder_.string());
    for (fs::path above = folder_; is_inside(above, root_) && above != root_; above = above.parent_path()) {
        const fs::path start = (above / "__init__.py").lexically_relative(root_);
        if (is_test_or_build_file(start) || trim(Source::read(root_ / start).text()).empty()) continue;
        throw Error(
            "pytest would run {} outside the sandbox before any test in {}: give --output a folder outside that "
            "package",
            start.string(), folder_.lexically_relative(root_).string());
    }
}

std::vector<StoredFinding> Exporter::choose(bool with_passing) {
    Store store(root_);
    std::vector<StoredFinding> all = store.with_id_prefix("");
    std::erase_if(all, [](const StoredFinding& one) { return one.settings.contains("outdated"); });
    std::ranges::stable_sort(all, {}, &StoredFinding::target);
    std::vector<Finding> findings;
    for (const StoredFinding& one : all) {
        if (one.settings.contains("finding")) {
            add_distinct(findings, read_finding(one.settings.at("finding")));
        } else {
            leave_out(one, "an older mlassay stored it: run `mlassay test` again");
        }
    }
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return finding.frame.place; });
    std::vector<StoredFinding> chosen;
    for (const Finding& finding : findings) {
        const auto is_it = [&](const StoredFinding& one) {
            return one.id == finding.id && one.target == finding.target;
        };
        if (!keeps("_" + finding.id + ".py")) chosen.push_back(*std::ranges::find_if(all, is_it));
    }
    for (StoredFinding& examples : store.examples()) {
        if (with_passing && !examples.stored_case.empty() &&
            !keeps("_branches_" + sha256(examples.target).substr(0, 6) + ".py"))
            chosen.push_back(std::move(examples));
    }
    return chosen;
}

void Exporter::write(Workspace& workspace, const std::vector<Listing>& listings,
                     const std::vector<StoredFinding>& stored) {
    for (const StoredFinding& one : stored) {
        const auto listing = std::ranges::find_if(listings, [&](const Listing& candidate) {
            return candidate.result.name == one.target || candidate.result.name == file_of(one);
        });
        try {
            if (listing == listings.end()) throw Moot("its target is no longer there");
            if (!listing->target) throw LeftOut(listing->result.reason);
            write_one(workspace, *listing->target, one);
        } catch (const Moot& reason) {
            leave_out(one, reason.what());
            ++moot_;
        } catch (const LeftOut& reason) {
            leave_out(one, reason.what());
        } catch (const ImportFailure& reason) {
            leave_out(one, reason.what());
        } catch (const AnnotationError& reason) {
            leave_out(one, reason.what());
        } catch (const Untestable& reason) {
            leave_out(one, reason.what());
        }
    }
}

void Exporter::write_one(Workspace& workspace, const Target& target, const StoredFinding& stored) {
    const WriterSetup setup{workspace, workspace.worker(0), target};
    if (stored.id.empty()) {
        std::size_t lost = 0;
        const TestFile file = passing_tests(setup, stored, lost);
        if (!file.tests.empty()) save(file, count_of(file.tests.size(), "passing test") + " of " + target.name);
        passing_ += file.tests.size();
        if (lost > 0)
            throw LeftOut(count_of(lost, "case") + " did not give the same result twice, or no longer passes");
        return;
    }
    Finding finding = read_finding(stored.settings.at("finding"));
    constexpr const char* kIgnored = "a comment says to ignore it";
    if (stored.stored_case.is_null() && is_ignored(root_, finding)) throw Moot(kIgnored);
    const TestFile file =
        stored.stored_case.is_null() ? decision_test(setup, stored, finding) : failure_test(setup, stored, finding);
    if (is_ignored(root_, finding)) throw Moot(kIgnored);  // at the line where it is now
    save(file, finding.title);
    ++failing_;
}

void Exporter::save(const TestFile& file, const std::string& subject) {
    const std::map<std::string, std::string> files = file.files(root_.lexically_relative(folder_));
    // The test comes last, so it is never there without its cases.
    for (const auto& [name, text] : files) replace_file(folder_ / name, text);
    text_ += printable(fmt::format("wrote {}: {}", shown(folder_ / file.name), subject)) + "\n";
}

bool Exporter::keeps(const std::string& ending) {
    for (const fs::directory_entry& entry : list_folder(folder_)) {
        if (!entry.path().string().ends_with(ending)) continue;
        text_ += printable(fmt::format("kept {}: it is there already", shown(entry.path()))) + "\n";
        ++kept_;
        return true;
    }
    return false;
}

void Exporter::leave_out(const StoredFinding& stored, const std::string& reason) {
    const Json& finding = member(stored.settings, "finding");
    std::string subject = stored.id.empty() ? "passing tests of " + stored.target : stored.id;
    if (!finding.is_null())
        subject += fmt::format(" ({} at {}:{})", text_member(finding, "kind"), text_member(finding, "file"),
                               member_or(finding, "line", 0));
    text_ += printable(fmt::format("left out {}: {}", subject, reason)) + "\n";
    ++left_out_;
}

std::string Exporter::shown(const fs::path& path) const {
    return is_inside(path, fs::current_path()) || is_inside(path, root_) ? path.lexically_relative(fs::current_path())
                                                                         : path;
}

ExportReport Exporter::report(bool was_interrupted) const {
    std::string summary = was_interrupted ? "Interrupted. " : "";
    const std::string warning = warning_of_unconfined_tests(folder_);
    if (text_.empty() && !was_interrupted)
        return {warning + "The last run has no findings, so there is nothing to write.\n", false};
    summary += "Wrote " + count_of(failing_, "failing test");
    if (passing_ > 0) summary += " and " + count_of(passing_, "passing test");
    summary += ".";
    if (kept_ > 0) summary += fmt::format(" Kept {}.", count_of(kept_, "file"));
    if (left_out_ > 0) summary += fmt::format(" Left out {}.", left_out_);
    const bool has_tests = failing_ + passing_ + kept_ > 0;
    if (has_tests) summary += " Run them with: pytest " + printable(shown(folder_));
    return {text_ + warning + "\n" + summary + "\n", was_interrupted || (!has_tests && left_out_ > moot_)};
}

}  // namespace mlassay
