#include "services/drawn.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/visit.h"

namespace mlassay {
namespace {

using Path = std::vector<std::size_t>;

bool is_marked(const Json& node) { return node.is_object() && node.contains("$"); }

Json mark(const Domain& domain, const Value& value, const Path& path, const Json& open_fields, bool is_open) {
    const auto node = [&](Json content) {
        if (path.empty()) return content;
        Json marked{{"$", std::move(content)}, {"path", path}};
        if (is_open) marked["open"] = true;
        return marked;
    };
    const auto item = [&](std::size_t index, bool is_item_open) {
        Path inner = path;
        if (!path.empty()) inner.push_back(index);
        return mark(item_domain(domain, value, index), value.items[index], inner, open_fields, is_item_open);
    };
    return match(
        domain.shape, [&](const Ints&) { return node(value.integer()); },
        [&](const Floats&) { return node(value.real()); },
        [&](const Choice& choice) {
            const Json& option = choice.options[value.index()].recipe;
            return choice.options.size() == 1 ? option : node(option);
        },
        [&](const Union&) { return item(0, is_open); },
        [&](const List&) {
            Json items = Json::array();
            for (std::size_t i = 0; i < value.items.size(); ++i) items.push_back(item(i, false));
            is_open = true;  // lists are kept short for speed
            return node(std::move(items));
        },
        [&](const Record& record) {
            Json fields = Json::object();
            for (std::size_t i = 0; i < record.fields.size(); ++i)
                fields[record.fields[i].name] = item(i, has(open_fields, record.fields[i].name));
            return fields;
        },
        [&](const auto&) { return node(value.text()); });
}

/// The services print a 32-bit float with as few digits as tell it apart.
Json as_printed(double real) {
    const auto narrow = static_cast<float>(real);
    return static_cast<double>(narrow) == real ? std::strtod(fmt::to_string(narrow).c_str(), nullptr) : real;
}

Json strip(const Json& node, const std::string& pointer, Json& origins) {
    if (is_marked(node)) {
        Json origin{{"pointer", pointer}};
        for (const auto& [key, detail] : node.items()) {
            if (key != "$") origin[key] = detail;
        }
        origins.push_back(std::move(origin));
    }
    const Json& value = plain(node);
    if (value.is_number_float()) return as_printed(value);
    if (!value.is_structured()) return value;
    Json stripped = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, inner] : value.items()) {
        Json part = strip(inner, fmt::format("{}/{}", pointer, key), origins);
        if (value.is_array()) {
            stripped.push_back(std::move(part));
        } else if (!part.is_array() || !part.empty()) {
            stripped[key] = std::move(part);
        }
    }
    return stripped;
}

}  // namespace

Json mark_origins(const Domain& domain, const Value& value, const Path& path, const Json& open_fields) {
    return mark(domain, value, path, open_fields, false);
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): like `at`, it gives a part of its argument
const Json& plain(const Json& node) { return is_marked(node) ? node.at("$") : node; }
Json& plain(Json& node) { return is_marked(node) ? node.at("$") : node; }

Json with_value(Json node, Json value) {
    plain(node) = std::move(value);
    return node;
}

Json word_of(const Json& text, std::size_t number, const std::string& word) {
    Json node = with_value(text, word);
    if (is_marked(node)) node["word"] = number;
    return node;
}

Json split_origins(const Json& marked) {
    Json origins = Json::array();
    Json answer = strip(marked, "", origins);
    return {{"answer", std::move(answer)}, {"origins", std::move(origins)}};
}

}  // namespace mlassay
