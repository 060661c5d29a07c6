#include "source/fixes.h"

#include <fmt/ranges.h>

#include <map>

#include "base/error.h"
#include "base/replace_file.h"
#include "base/sha256.h"
#include "base/text.h"
#include "source/source_edit.h"

namespace mlassay {
namespace {

struct LineChange {
    std::string id;  // of its finding
    std::string bytes;
};

struct FileChange {
    std::string name;
    EditableSource source;
    std::map<std::size_t, LineChange> lines;
};

void apply_to(const fs::path& root, FileChange& change, FixReport& report) {
    std::string applied;
    for (const auto& [number, line] : change.lines) {
        change.source.lines.at(number - 1).text = line.bytes.substr(0, line.bytes.find('\r'));
        applied += fmt::format("Applied {} to {}:{}.\n", line.id, change.name, number);
    }
    try {
        if (!change.lines.empty()) replace_file(root / change.name, change.source.content());
        report.text += applied;
    } catch (const Error& error) {
        report.refusals.push_back(fmt::format("no fix is applied to {}: {}", change.name, error.what()));
    }
}

}  // namespace

Json storable_fix(const fs::path& root, const Finding& finding) {
    const std::vector<std::string> lines = split(finding.fix, '\n');
    if (lines.size() < 4) return {};
    const std::string file = lines[0].substr(std::string_view("--- a/").size());
    Json fix{{"file", file},
             {"sha256", sha256(read_file(root / file).value_or(""))},
             {"diff", encode_utf8(decode_utf8(finding.fix))}};
    int number = std::stoi(lines[2].substr(std::string_view("@@ -").size()));
    for (const std::string& line : std::span(lines).subspan(3)) {
        if (line.starts_with(' ')) ++number;
        if (line.starts_with('+')) fix.update({{"line", number}, {"text", line.substr(1)}});
    }
    return fix;
}

FixReport deliver_fixes(const fs::path& root, const std::vector<StoredFinding>& findings, bool apply) {
    FixReport report;
    std::vector<FileChange> changes;
    for (const StoredFinding& finding : findings) {
        const Json& fix = member(finding.settings, "fix");
        const std::string file = text_member(fix, "file");
        const std::string content = read_file(root / file).value_or("");
        const auto refuse = [&](std::string_view reason) {
            report.refusals.push_back(fmt::format("{} is not applied to {}: {}", finding.id, file, reason));
        };
        if (member(fix, "sha256") != sha256(content)) {
            refuse("the file has changed since the fix was made, so run `mlassay test` again");
            continue;
        }
        // Links may give one file several names.
        const auto is_same = [&](const FileChange& one) { return fs::equivalent(root / one.name, root / file); };
        const auto known = std::ranges::find_if(changes, is_same);
        FileChange& change =
            known != changes.end() ? *known : changes.emplace_back(FileChange{file, EditableSource(content), {}});
        const std::size_t number = fix.at("line");
        const std::optional<std::string> bytes =
            change.source.encoded(text_member(fix, "text"), change.source.lines.at(number - 1).text);
        if (!bytes) {
            refuse("the file is not in UTF-8 and the fix has new characters beyond ASCII, so make the change by hand");
            continue;
        }
        const auto [line, is_new] = change.lines.try_emplace(number, LineChange{finding.id, *bytes});
        if (is_new && !apply) report.text += text_member(fix, "diff");
        if (line->second.bytes != *bytes)
            refuse(fmt::format("{} changes the same line, so run `mlassay test` again afterwards", line->second.id));
    }
    if (apply) {
        for (FileChange& change : changes) apply_to(root, change, report);
    }
    report.has_failed = !report.refusals.empty();
    return report;
}

}  // namespace mlassay
