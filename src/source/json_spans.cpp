#include "source/json_spans.h"

#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

Error damaged_at(std::string_view rest) {
    if (rest.empty()) return Error("its JSON is cut off");
    return Error("it is not JSON at `{}`", abbreviate(rest.substr(0, std::min<std::size_t>(rest.find('\n'), 200)), 40));
}

void skip_blanks(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
}

bool take_sign(std::string_view& rest, char sign) {
    skip_blanks(rest);
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(1);
    return true;
}

std::string_view take_value(std::string_view& rest) {
    skip_blanks(rest);
    std::size_t end = 0;
    for (std::size_t depth = 0; end < rest.size(); ++end) {
        const char letter = rest[end];
        if (depth == 0 && contains(",:]} \t\r\n", {&letter, 1})) break;
        if (letter == '[' || letter == '{') ++depth;
        if (letter == ']' || letter == '}') --depth;
        if (letter != '"') continue;
        for (++end; end < rest.size() && rest[end] != '"';) end += rest[end] == '\\' ? 2U : 1U;
    }
    if (end >= rest.size()) throw damaged_at("");
    if (end == 0) throw damaged_at(rest);
    const std::string_view value = rest.substr(0, end);
    rest.remove_prefix(end);
    return value;
}

template <typename Take>
void for_each_part(std::string_view rest, char opening, char closing, Take take) {
    if (!take_sign(rest, opening)) throw damaged_at(rest);
    if (!take_sign(rest, closing)) {
        for (take(rest); take_sign(rest, ',');) take(rest);
        if (!take_sign(rest, closing)) throw damaged_at(rest);
    }
    skip_blanks(rest);
    if (!rest.empty()) throw damaged_at(rest);
}

}  // namespace

std::map<std::string, std::string_view> json_members(std::string_view object) {
    std::map<std::string, std::string_view> members;
    for_each_part(object, '{', '}', [&](std::string_view& rest) {
        skip_blanks(rest);
        if (!rest.starts_with('"')) throw damaged_at(rest);
        const std::string_view key = take_value(rest);
        if (!take_sign(rest, ':')) throw damaged_at(rest);
        members[std::string(key.substr(1, key.size() - 2))] = take_value(rest);
    });
    return members;
}

std::vector<std::string_view> json_items(std::string_view list) {
    std::vector<std::string_view> items;
    for_each_part(list, '[', ']', [&](std::string_view& rest) { items.push_back(take_value(rest)); });
    return items;
}

}  // namespace mlassay
