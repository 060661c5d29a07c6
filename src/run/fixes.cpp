#include "run/fixes.h"

#include <fmt/ranges.h>

#include <map>

#include "base/error.h"
#include "base/replace_file.h"
#include "base/sha256.h"
#include "base/source_lines.h"
#include "base/text.h"

namespace mlassay {
namespace {

bool is_utf8(const std::string& bytes) { return encode_utf8(decode_utf8(bytes)) == bytes; }

/// A byte of a file in another encoding was read as the character of that number, and so is written back as it was.
std::optional<std::string> as_bytes(const std::string& text, bool in_utf8) {
    constexpr char32_t kLastByte = 0xFF;
    if (in_utf8) return text;
    std::string bytes;
    for (const char32_t letter : decode_utf8(text)) {
        if (letter > kLastByte) return std::nullopt;
        bytes += static_cast<char>(letter);
    }
    return bytes;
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
    std::map<std::string, std::map<std::size_t, std::pair<std::string, std::string>>>
        changes;  // the id and the line's bytes
    for (const StoredFinding& finding : findings) {
        const Json& fix = member(finding.settings, "fix");
        const std::string file = text_member(fix, "file");
        const std::string content = read_file(root / file).value_or("");
        const std::optional<std::string> line = as_bytes(text_member(fix, "text"), is_utf8(content));
        const auto refuse = [&](std::string_view reason) {
            report.refusals.push_back(fmt::format("{} is not applied to {}: {}", finding.id, file, reason));
        };
        if (member(fix, "sha256") != sha256(content)) {
            refuse("the file has changed since the fix was made, so run `mlassay test` again");
        } else if (!line) {
            refuse("the file's encoding lacks one of the fix's characters, so make the change by hand");
        } else if (const auto [change, is_new] = changes[file].try_emplace(fix.at("line"), finding.id, *line); is_new) {
            report.text += apply ? fmt::format("Applied {} to {}:{}.\n", finding.id, file, change->first)
                                 : text_member(fix, "diff");
        } else if (change->second.second != *line) {
            refuse(
                fmt::format("{} changes the same line, so run `mlassay test` again afterwards", change->second.first));
        }
    }
    for (const auto& [file, edits] : apply ? changes : decltype(changes){}) {
        std::vector<SourceLine> lines = source_lines(read_file(root / file).value_or(""));
        for (const auto& [number, change] : edits)
            lines.at(number - 1).text = change.second.substr(0, change.second.find('\r'));
        std::string changed;
        for (const SourceLine& line : lines) changed += line.text + line.end;
        replace_file(root / file, changed);
    }
    return report;
}

}  // namespace mlassay
