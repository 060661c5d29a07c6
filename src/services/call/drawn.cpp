#include "services/call/drawn.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/visit.h"

namespace mlassay {
namespace {

using Path = std::vector<std::size_t>;

bool is_marked(const Json& node) { return node.is_object() && node.contains("$"); }

Json as_object(const Json& pairs) {
    Json object = Json::object();
    for (const Json& pair : pairs)
        object[plain(pair[0]).is_string() ? text_in(pair[0]) : to_text(plain(pair[0]))] = pair[1];
    return object;
}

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
        [&](const List& list) {
            Json items = Json::array();
            for (std::size_t i = 0; i < value.items.size(); ++i) items.push_back(item(i, false));
            if (list.form == List::Form::dict) return as_object(items);
            is_open = true;  // lists are kept short for speed
            return node(std::move(items));
        },
        [&](const Record& record) {
            const bool is_tuple = std::holds_alternative<TupleForm>(record.form);
            Json fields = is_tuple ? Json::array() : Json::object();
            for (std::size_t i = 0; i < record.fields.size(); ++i) {
                Json field = item(i, has(open_fields, record.fields[i].name));
                if (plain(field).contains("$absent")) continue;
                (is_tuple ? fields.emplace_back() : fields[record.fields[i].name]) = std::move(field);
            }
            return fields;
        },
        [&](const auto&) { return node(value.text()); });
}

/// The services print a 32-bit float with as few digits as tell it apart.
Json as_printed(double real) {
    const auto narrow = static_cast<float>(real);
    return static_cast<double>(narrow) == real ? std::strtod(fmt::to_string(narrow).c_str(), nullptr) : real;
}

Json strip(const Json& node, const std::string& pointer, bool is_protobuf, Json& origins) {
    if (is_marked(node) && node.contains("json")) {
        strip(node.at("json"), pointer, is_protobuf, origins);
    } else if (is_marked(node)) {
        Json origin{{"pointer", pointer}};
        for (const auto& [key, detail] : node.items()) {
            if (key != "$") origin[key] = detail;
        }
        origins.push_back(std::move(origin));
    }
    const Json& value = plain(node);
    if (value.is_number_float() && is_protobuf) return as_printed(value);
    if (!value.is_structured()) return value;
    Json stripped = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, inner] : value.items()) {
        Json part = strip(inner, fmt::format("{}/{}", pointer, replace_all(replace_all(key, "~", "~0"), "/", "~1")),
                          is_protobuf, origins);
        if (value.is_array()) {
            stripped.push_back(std::move(part));
        } else if (!is_protobuf || !part.is_array() || !part.empty()) {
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

Json as_json_text(const Json& content, const std::string& before, const std::string& after) {
    return {{"$", before + to_text(split_origins(content, false).at("answer")) + after}, {"json", content}};
}

Json split_origins(const Json& marked, bool is_protobuf) {
    Json origins = Json::array();
    Json answer = strip(marked, "", is_protobuf, origins);
    return {{"answer", std::move(answer)}, {"origins", std::move(origins)}};
}

}  // namespace mlassay
