#include "inputs/survey.h"

#include "base/text.h"
#include "scan/source_kinds.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostFiles = 16;
constexpr std::size_t kMostSettingsFiles = 6;

/// How many folders two files share.
std::ptrdiff_t nearness(const fs::path& one, const fs::path& other) {
    return std::distance(one.begin(), std::ranges::mismatch(one, other).in1);
}

std::vector<std::string> files_that_mention(const WordIndex& words, const std::string& name, const std::string& home) {
    std::vector<std::string> files = words.files_with(name);
    // A file with a class of that name means its own.
    std::erase_if(files, [&](const std::string& file) {
        return is_settings_file(file) || (file != home && is_source_file(file) && words.defines(file, name));
    });
    const std::string stem = fs::path(home).stem();
    std::ranges::stable_sort(files, std::greater<>(), [&](const std::string& file) {
        return std::tuple(file == home, words.has_word(file, stem), nearness(file, home));
    });
    files.resize(std::min(files.size(), kMostFiles));
    return files;
}

/// Those that name the class, and then those with the most of these names.
std::vector<std::string> settings_files_for(const WordIndex& words, const std::string& name,
                                            const std::vector<std::string>& names) {
    std::map<std::string, std::size_t> counts;
    for (const std::string& file : words.settings_files()) {
        const auto count = static_cast<std::size_t>(
            std::ranges::count_if(names, [&](const std::string& one) { return words.has_word(file, one); }));
        if (count > 0) counts[file] = count + (words.has_word(file, name) ? names.size() : 0);
    }
    std::vector<std::string> files;
    files.reserve(counts.size());
    for (const auto& [file, count] : counts) files.push_back(file);
    std::ranges::stable_sort(files, std::greater<>(), [&](const std::string& file) { return counts.at(file); });
    files.resize(std::min(files.size(), kMostSettingsFiles));
    return files;
}

/// A script of another file comes last, since it is the likeliest to take long and to need data.
int rank_of(const Root& root, const std::string& home) {
    if (root.kind == "script") return root.module.file == home ? 0 : 5;
    return root.kind == "docstring" ? 1 : root.kind == "snippet" ? 2 : root.kind == "test" ? 3 : 4;
}

}  // namespace

Leads survey(Subject& subject, Clues& clues) {
    const Target& target = subject.target();
    const WordIndex& words = subject.workspace().words();
    const std::string name = first_part(target.qualified_name);
    // Only the constructor takes settings, so all of a class's methods get one answer.
    const Json reply = subject.workspace().memo().get(
        "survey " + target.module.file + "::" + (clues.constructor.empty() ? name + " " + clues.name : name), [&] {
            SurveyRequest request;
            for_each_clue(clues.constructor, [&](const Clue& clue) {
                if (!clue.name().empty() && !has(request.names, clue.name())) request.names.push_back(clue.name());
            });
            for (const std::string& file : files_that_mention(words, name, target.module.file))
                request.files.emplace_back(file, is_test_or_build_file(file));
            request.settings_files = settings_files_for(words, name, request.names);
            return subject.ask(as_message(request));
        });
    for_each_clue(clues.constructor, [&](Clue& clue) {
        for (const Json& value : member(member(reply, "values"), clue.name())) clue.examples.push_back(value);
    });
    Leads leads{.constructions = member_or(reply, "constructions", std::vector<Json>())};
    for (const Json& root : member(reply, "roots"))
        leads.roots.push_back({root.at("kind"), words.module_of(root.at("file")), root.at("line"), root.at("name")});
    std::ranges::stable_sort(leads.roots, {}, [&](const Root& root) { return rank_of(root, target.module.file); });
    for (const Json& user : member(reply, "users"))
        leads.users.push_back(call_of(words.module_of(user.at("file")), user.at("name"), user.at("line"), target));
    return leads;
}

Target call_of(const Module& module, const std::string& class_name, int line, const Target& inner) {
    return {.name = module.file + "::" + class_name + ".__call__",
            .module = module,
            .qualified_name = class_name + ".__call__",
            .first_line = line,
            .line = line,
            .kind = TargetKind::network,
            .prelude = inner.prelude};
}

}  // namespace mlassay
