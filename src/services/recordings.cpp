#include "services/recordings.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/json_text.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kDigestLength = 64;

using Leaves = std::map<std::string, Json>;

/// A recording may give a setting at any depth, and in either spelling.
void collect_leaves(const Json& settings, Leaves& leaves) {
    for (const auto& [name, value] : settings.items()) {
        if (value.is_object()) {
            collect_leaves(value, leaves);
        } else {
            leaves[ascii_lower(replace_all(name, "_", ""))] = value;
        }
    }
}

/// `is_complete`: mlassay wrote the recording, so it lacks no setting that was sent.
bool agrees(const Json& recorded, const Json& asked, bool is_complete) {
    Leaves theirs;
    Leaves ours;
    collect_leaves(recorded, theirs);
    collect_leaves(asked, ours);
    if (is_complete) return theirs == ours;
    // These change the answer, so a recording that lacks one is for another request.
    std::erase_if(ours, [&](const auto& leaf) {
        return !theirs.contains(leaf.first) && !contains_any(leaf.first, {"max", "language", "model", "enable"});
    });
    return theirs == ours;
}

std::string fault_of(const Json& line) {
    if (!line.is_object()) return "it is no JSON object";
    if (member(line, "format").is_number() && line.at("format") > Recordings::kFormat)
        return "a newer mlassay wrote it";
    if (!member(line, "call").is_string()) return "it has no `call`";
    if (!member(line, "sha256").is_string() || text_member(line, "sha256").size() != kDigestLength)
        return "its `sha256` is not 64 hexadecimal digits";
    if (!member(line, "request").is_null() && !line.at("request").is_object()) return "its `request` is no object";
    return member(line, "answer").is_object() ? "" : "its `answer` is no object";
}

}  // namespace

void Recordings::read(const fs::path& file, std::vector<std::string>& skipped) {
    std::vector<std::string> faults;
    const std::size_t before = by_input_.size();
    int number = 0;
    for (const std::string& text : read_lines(file)) {
        ++number;
        if (trim(text).empty()) continue;
        Json line = parse_shallow_json(text);
        if (const std::string fault = is_too_deep(text) ? "it is nested too deeply" : fault_of(line); !fault.empty()) {
            faults.push_back(fmt::format("{}:{} is left out: {}", file.filename().string(), number, fault));
        } else {
            add(std::move(line));
        }
    }
    if (by_input_.size() == before) {
        throw Error(
            "{} holds no recording ({}): write one JSON object a line, in UTF-8, with `call`, `sha256` and `answer`",
            file.string(), faults.empty() ? "it is empty" : faults[0]);
    }
    skipped.insert(skipped.end(), faults.begin(), faults.end());
}

void Recordings::add(Json recording) {
    std::pair key(text_member(recording, "call"), ascii_lower(text_member(recording, "sha256")));
    by_input_.emplace(std::move(key), std::move(recording));
}

std::optional<Json> Recordings::find(const RealRequest& request) const {
    std::optional<Json> general;
    for (auto [at, end] = by_input_.equal_range({request.call, request.sha256}); at != end; ++at) {
        const Json& settings = member(at->second, "request");
        if (settings.is_null()) {
            general.emplace(at->second.at("answer"));
        } else if (agrees(settings, request.settings, at->second.contains("format"))) {
            return std::optional<Json>(std::in_place, at->second.at("answer"));
        }
    }
    return general;
}

}  // namespace mlassay
