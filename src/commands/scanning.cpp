#include "commands/scanning.h"

#include "base/text.h"
#include "examine/census_taking.h"
#include "scan/scan_cache.h"

namespace mlassay {
namespace {

/// Everything but the source itself that the answer depends on. Empty where some of it can't be known.
std::string question_of(Workspace& workspace, const std::vector<std::string>& files,
                        const CommandLineOptions& options) {
    const std::optional<std::string> build = read_file(workspace.settings().executable);
    if (!build || workspace.python_version().empty()) return "";
    std::string question;
    const auto add = [&](std::string_view part) { question.append(part).push_back('\0'); };
    const auto add_file = [&](const fs::path& file) { add(std::to_string(digest(read_file(file).value_or("")))); };
    add(std::to_string(digest(*build)));
    add(workspace.python().native());
    add(workspace.python_version());
    add(workspace.files().root().native());
    add(fs::current_path().native());
    add_file(workspace.files().root() / "pyproject.toml");
    for (const fs::path& file : workspace.own_catalogues()) add_file(file);
    for (const CountedLibrary& framework : workspace.catalogue().installed()) add(framework.name);
    for (const auto& [name, value] : options) {
        if (!is_one_of(name, {"jobs", "format", "output"})) add(name), add(value);
    }
    for (const Selection& selection : workspace.selections())
        add(selection.file), add(selection.name), add(selection.named_by_user ? "named" : "found");
    for (const std::string& file : files) add(file);
    return question;
}

ScanAnswer answer_of(Workspace& workspace) {
    ScanAnswer answer{
        describe_targets(workspace.index(), workspace.catalogue(), workspace.selections(), workspace.sieve()),
        {},
        CensusTaker(workspace).census()};
    for (const auto& [file, outline] : workspace.index().outlines()) {
        if (outline.has_indirect_annotations)
            answer.notes.push_back(file + " applies annotations as it runs, so `mlassay test` may find more targets");
    }
    return answer;
}

}  // namespace

void scan_all(Workspace& workspace, const std::vector<Selector>& selectors, const CommandLineOptions& options,
              const std::optional<Changes>& changes, Results& results) {
    std::vector<std::string> files = workspace.select(selectors);
    const std::string question = changes ? "" : question_of(workspace, files, options);
    // An editor's many scans of single files must not push out that of the whole project.
    const bool is_whole = std::ranges::find(selectors, workspace.files().root(), &Selector::path) != selectors.end();
    const ScanCache cache(workspace.files(), is_whole ? "scan.cache" : "scan-part.cache", question);
    std::optional<ScanAnswer> answer = question.empty() ? std::nullopt : cache.load();
    if (!answer) {
        workspace.read(std::move(files));
        if (changes) changes->restrict(workspace, results);
        answer = answer_of(workspace);
        if (changes) changes->report(workspace, results);
        if (!question.empty()) cache.save(*answer);
    }
    results.targets = std::move(answer->targets);
    results.census = std::move(answer->census);
    results.notes.insert(results.notes.end(), answer->notes.begin(), answer->notes.end());
}

}  // namespace mlassay
