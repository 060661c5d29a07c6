#include "base/toml.h"

// toml++ 3.3 asserts what broken input refutes, such as that a key follows `[`, and with NDEBUG it has the compiler
// assume that. With neither, it goes on to its ordinary error.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include "base/error.h"

namespace mlassay {
namespace {

/// toml++ bounds the nesting of values but not the parts of a dotted key, and it recurses over both.
void refuse_endless_keys(std::string_view text, const std::string& file) {
    constexpr int kMostDots = 1000;
    int line = 1;
    int dots = 0;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '.' && ++dots > kMostDots) throw Error("{}:{}: a key has over {} parts", file, line, kMostDots);
    }
}

Json convert(const toml::node& node, const std::string& path, std::map<std::string, int>& lines) {
    if (const auto* table = node.as_table()) {
        Json object = Json::object();
        for (const auto& [key, value] : *table) {
            const std::string inner = path.empty() ? std::string(key.str()) : fmt::format("{}.{}", path, key.str());
            lines[inner] = static_cast<int>(key.source().begin.line);
            object[std::string(key.str())] = convert(value, inner, lines);
        }
        return object;
    }
    if (const auto* array = node.as_array()) {
        Json items = Json::array();
        for (const toml::node& item : *array) items.push_back(convert(item, path, lines));
        return items;
    }
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return integer->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    return node.is_boolean() ? Json(node.value_or(false)) : Json();
}

}  // namespace

TomlDocument parse_toml(std::string_view text, const std::string& file) {
    refuse_endless_keys(text, file);
    try {
        TomlDocument document;
        document.content = convert(toml::parse(text), "", document.lines);
        return document;
    } catch (const toml::parse_error& error) {
        throw Error("{}:{}: this is not valid TOML: {}", file, error.source().begin.line, error.description());
    }
}

}  // namespace mlassay
