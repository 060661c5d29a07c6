#include "ci/changes.h"

#include <fstream>

#include "base/error.h"
#include "base/text.h"
#include "base/toml.h"
#include "scan/affected.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr std::size_t kShortHash = 12;
constexpr std::string_view kReportStart = "{\n  \"schema\": 1,\n  \"reach\": ";

/// With its keys sorted, since a new order of keys is no change.
std::string settings_in(const std::string& text) {
    const std::string table = to_text(member(member(parse_toml(text, "pyproject.toml").content, "tool"), "mlassay"));
    return nlohmann::json::parse(table).dump();
}

/// What mlassay itself writes is no input of the program, and would tell the shards of one run apart.
bool is_own_output(const fs::path& file, const Settings& settings) {
    std::error_code error;
    for (const fs::path& own : {settings.output, settings.baseline, fs::path("/dev/stdout"), fs::path("/dev/stderr")}) {
        if (fs::equivalent(file, own, error)) return true;
    }
    std::string start(kReportStart.size(), '\0');
    if (is_file(file)) std::ifstream(file).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start == kReportStart;
}

}  // namespace

Changes::Changes(const fs::path& root, const std::string& name, const Settings& settings,
                 const Cancellation& cancellation)
    : root_(root),
      repository_(root, cancellation),
      base_(repository_.base(name)),
      since_(!base_         ? "the repository was made"
             : name.empty() ? "HEAD"
                            : "the merge base with " + name),
      files_(repository_.changed_since(base_)) {
    std::erase_if(files_, [&](const std::string& file) { return is_own_output(root / file, settings); });
}

bool Changes::settings_differ() const {
    try {
        return files_.contains("pyproject.toml") &&
               settings_in(read_file(root_ / "pyproject.toml").value_or("")) !=
                   settings_in(base_ ? repository_.text_at(*base_, "pyproject.toml") : "");
    } catch (const Error&) {
        return true;  // it could not be read then
    }
}

std::string Changes::change_that_bears_on_all(Workspace& workspace) const {
    if (settings_differ()) return "[tool.mlassay]";
    const Settings& settings = workspace.settings();
    std::vector<fs::path> inputs = workspace.own_catalogues();
    for (const std::vector<fs::path>& more : {settings.media, settings.recordings, {settings.data}})
        inputs.insert(inputs.end(), more.begin(), more.end());
    std::erase(inputs, fs::path());
    for (fs::path& input : inputs) input = fs::weakly_canonical(input);
    for (const std::string& file : files_) {
        const auto holds_it = [&](const fs::path& input) {
            return is_inside((root_ / file).lexically_normal(), input);
        };
        if ((file.ends_with(".mlassay.toml") && !contains(file, "/")) || std::ranges::any_of(inputs, holds_it))
            return file;
    }
    if (settings.fixture_file.empty()) return "";
    const std::string fixture = relative_to(root_, settings.fixture_file);
    const std::unique_ptr<Index> index = workspace.index_of({fixture});
    return files_affected(*index, files_).contains(index->outline(fixture)) ? "the fixture, or what it imports," : "";
}

/// A changed file of annotations may have stopped annotating a module. Only its old imports tell which.
std::set<const Outline*> Changes::formerly_annotated(const Index& index) const {
    std::set<const Outline*> files;
    if (!base_ || files_.empty()) return files;
    const auto names = std::make_shared<NamePool>();
    for (const std::string& file : repository_.sources_with(*base_, {"mlassay", "annotest"})) {
        if (!files_.contains(file)) continue;
        const std::optional<Outline> old = outline_source(file, repository_.text_at(*base_, file), names);
        if (old && (!old->applications.empty() || old->has_indirect_annotations))
            files.merge(index.imported_by_former(*old));
    }
    return files;
}

void Changes::restrict(Workspace& workspace, Results& results) const {
    if (const std::string cause = change_that_bears_on_all(workspace); !cause.empty()) {
        results.notes.push_back(fmt::format("--changed leaves out no target: {} changed since {}", cause, since_));
        return;
    }
    const Index& index = workspace.index();
    std::set<const Outline*> affected = files_affected(index, files_);
    affected.merge(formerly_annotated(index));
    workspace.set_sieve({[&index, affected = std::move(affected)](const std::vector<std::string>& files) {
        return std::ranges::any_of(files,
                                   [&](const std::string& file) { return affected.contains(index.outline(file)); });
    }});
}

void Changes::report(Workspace& workspace, Results& results) const {
    const Sieve* sieve = workspace.sieve();
    const std::size_t left_out = sieve == nullptr ? 0 : sieve->left_out;
    if (results.identity.is_object())
        results.identity["--changed"] = {{"base", base_.value_or("").substr(0, kShortHash)}, {"left_out", left_out}};
    if (sieve == nullptr) return;
    // Without a count of files, in which the shards of one run differ once each has written its report.
    results.notes.push_back(
        files_.empty()
            ? fmt::format("nothing changed since {}, so --changed left out {}", since_, count_of(left_out, "target"))
            : fmt::format("--changed left out {} that can reach nothing that changed since {}",
                          count_of(left_out, "target"), since_));
}

bool is_target_after_changed(const std::string& word, const Cancellation& cancellation) {
    std::error_code error;
    if (contains(word, "::") || is_source_file(word)) return true;
    if (!fs::exists(word, error)) return false;
    const fs::path folder = is_folder(word) ? fs::canonical(word) : fs::current_path();
    if (!Repository(folder, cancellation).has_commit(word)) return true;
    throw Error("`{0}` after --changed is both a path and a commit: write ./{0} or --changed={0}", word);
}

}  // namespace mlassay
