#include "model/edit.h"

#include <cstdlib>

#include "base/text.h"
#include "model/json_place.h"

namespace mlassay {
namespace {

/// Version 0.1.0 stored only a diff. It always had one hunk, which replaced one line.
std::vector<Edit> edits_in_old_diff(const std::string& diff) {
    constexpr std::string_view kFileMark = "--- a/";
    constexpr std::string_view kHunkMark = "@@ -";
    const std::vector<std::string> lines = split(diff, '\n');
    if (lines.size() < 4 || !lines[0].starts_with(kFileMark) || !lines[2].starts_with(kHunkMark)) return {};
    const auto first = static_cast<int>(std::strtol(lines[2].c_str() + kHunkMark.size(), nullptr, 10));
    Edit edit{{lines[0].substr(kFileMark.size()), first}};
    for (std::size_t i = 3; i < lines.size() && !lines[i].empty(); ++i) {
        const std::string text = replace_all(replace_all(lines[i].substr(1), "\r", ""), "\xEF\xBB\xBF", "");
        if (lines[i][0] == ' ') ++edit.place.line;
        if (lines[i][0] == '-') edit.replaced = text;
        if (lines[i][0] != '+') continue;
        edit.text = text;
        return {edit};
    }
    return {};
}

}  // namespace

Json edits_as_json(const std::vector<Edit>& edits) {
    Json list = Json::array();
    for (const Edit& edit : edits) {
        Json& listed = list.emplace_back(with_place(Json::object(), edit.place));
        listed.update({{"text", edit.text}, {"replaced", edit.replaced ? Json(*edit.replaced) : Json()}});
    }
    return list;
}

Fix read_fix(const Json& fix) {
    Fix read{{}, text_member(fix, "diff")};
    if (!fix.contains("edits")) read.edits = edits_in_old_diff(read.diff);
    for (const Json& edit : member(fix, "edits")) {
        read.edits.push_back({place_in(edit), edit.at("text")});
        if (const Json& old = member(edit, "replaced"); !old.is_null())
            read.edits.back().replaced = old.get<std::string>();
    }
    return read;
}

}  // namespace mlassay
