#include "lsp/documents.h"

#include <cmath>

#include "base/size_limits.h"
#include "base/source_lines.h"
#include "base/text.h"
#include "lsp/message.h"
#include "lsp/uri.h"
#include "source/source.h"

namespace mlassay::lsp {
namespace {

// Whatever a project's settings let a run read.
constexpr auto kLargestSource = static_cast<std::uintmax_t>(SizeLimits().source.most * SizeLimits().source.scale);
constexpr std::size_t kMostMaps = 32;

TextPtr text_of(std::string_view bytes) { return std::make_shared<const SourceText>(bytes); }

Json version_of(const Json& params) {
    const Json& version = member(params.at("textDocument"), "version");
    return version.is_number_integer() && std::abs(version.get<double>()) <= INT32_MAX ? version : Json();
}

}  // namespace

void Documents::open(const Json& params) {
    const std::optional<fs::path> file = file_of(params);
    const Json& document = params.at("textDocument");
    if (file) open_[*file] = {document.at("uri"), version_of(params), text_of(document.at("text").get<std::string>())};
}

void Documents::change(const Json& params) {
    const auto found = open_.find(file_of(params).value_or(""));
    if (found == open_.end()) return;
    Open& document = found->second;
    document.version = version_of(params);
    // Should the change be malformed, the text is unknown, and nothing is placed in it until the next.
    TextPtr text = std::exchange(document.text, text_of(""));
    for (const Json& change : params.at("contentChanges").get_ref<const Json::array_t&>()) {
        const auto& inserted = change.at("text").get_ref<const std::string&>();
        const Json& range = member(change, "range");
        text = range.is_null()
                   ? text_of(inserted)
                   : std::make_shared<const SourceText>(text->with_edit(range_from(range), inserted, encoding_));
    }
    document.text = std::move(text);
}

TextPtr Documents::saved(const fs::path& file) {
    std::error_code error;
    Saved now{fs::last_write_time(file, error), fs::file_size(file, error)};
    Saved& known = saved_[file];
    if (known.text && known.time == now.time && known.size == now.size) return known.text;
    const std::string bytes = error || now.size > kLargestSource ? "" : load_python(file).bytes;
    now.text = text_of(without_byte_order_mark(bytes));
    known = std::move(now);
    return known.text;
}

TextPtr Documents::current(const fs::path& file) {
    const auto found = open_.find(file);
    return found == open_.end() ? saved(file) : found->second.text;
}

std::string Documents::uri(const fs::path& file) const {
    const auto found = open_.find(file);
    return found == open_.end() ? uri_of(file) : found->second.uri;
}

Json Documents::version(const fs::path& file) const {
    const auto found = open_.find(file);
    return found == open_.end() ? Json() : found->second.version;
}

const LineMap& Documents::map_to_current(const Anchor& anchor) {
    const std::pair versions(anchor.text, current(anchor.file));
    if (const auto found = recent_maps_.find(versions); found != recent_maps_.end()) return found->second;
    if (recent_maps_.size() >= kMostMaps) recent_maps_.clear();
    return recent_maps_[versions] = map_lines(*versions.first, *versions.second);
}

std::optional<Range> Documents::locate(const Anchor& anchor) {
    if (anchor.line >= anchor.text->line_count()) return std::nullopt;
    const TextPtr text = current(anchor.file);
    const std::optional<std::size_t> number = text == anchor.text ? anchor.line : map_to_current(anchor)[anchor.line];
    if (!number) return std::nullopt;
    const std::u32string letters = decode_utf8(text->line(*number));
    const std::size_t end_of_code = letters.find_last_not_of(U" \t") + 1;
    const std::size_t start = anchor.column.value_or(std::min(letters.find_first_not_of(U" \t"), end_of_code));
    const std::size_t end = std::max(start, anchor.end_column.value_or(end_of_code));
    return Range{text->position(*number, start, encoding_), text->position(*number, end, encoding_)};
}

bool Documents::has_changed(const Anchor& anchor) {
    const TextPtr text = current(anchor.file);
    if (text == anchor.text) return false;
    const LineMap& map = map_to_current(anchor);
    return map.size() != text->line_count() || has(map, std::nullopt);
}

Json as_json(const Range& range) {
    const auto one = [](const Position& position) {
        return Json{{"line", position.line}, {"character", position.character}};
    };
    return {{"start", one(range.start)}, {"end", one(range.end)}};
}

Position position_from(const Json& json) {
    if (!member(json, "line").is_number_unsigned() || !member(json, "character").is_number_unsigned())
        throw Refusal(ErrorCode::invalid_params, "a position needs a line and a character, each 0 or more");
    return {json.at("line"), json.at("character")};
}

Range range_from(const Json& json) {
    return {position_from(member(json, "start")), position_from(member(json, "end"))};
}

std::optional<fs::path> file_of(const Json& params) {
    return path_of(params.at("textDocument").at("uri").get<std::string>());
}

}  // namespace mlassay::lsp
