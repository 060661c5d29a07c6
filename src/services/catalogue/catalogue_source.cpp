#include "services/catalogue/catalogue_source.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr int kDeepestTable = 64;
// Parts that each hold the next one twice would otherwise fill any memory.
constexpr std::size_t kMostValues = 200'000;

constexpr std::string_view kConstraintKeys =
    "kind:text min:any max:any min_len:any max_len:any exclude_min:flag exclude_max:flag width:number visible:flag "
    "multiline:flag element:any elements:list members:list fields:any names:text vocabulary:text labels:any keyed:any "
    "zero_share:number value:any rare:flag open:flag range:list when:table";

/// Nothing where the value has the type.
std::string expected_for(const Json& value, const std::string& type) {
    const auto is_list_of = [&](bool (Json::*is_fit)() const) {
        return value.is_array() && std::all_of(value.begin(), value.end(), std::mem_fn(is_fit));
    };
    if (type == "text" && !value.is_string()) return "a text in quotes";
    if (type == "number" && !value.is_number()) return "a number";
    if (type == "flag" && !value.is_boolean()) return "true or false";
    if (type == "table" && !value.is_object()) return "a table";
    if (type == "list" && !value.is_array()) return "a list";
    if (type == "texts" && !is_list_of(&Json::is_string)) return "a list of texts";
    return type == "tables" && !is_list_of(&Json::is_object) ? "a list of tables" : "";
}

std::string below(const std::string& path, const std::string& key) { return path.empty() ? key : path + "." + key; }

/// No two items of a keyed list agree in their first field.
void put_key_first(Json& list) {
    auto& fields = list.at("element").at("fields").get_ref<Json::array_t&>();
    std::ranges::stable_partition(fields, [&](const Json& pair) { return pair.at(0) == list.at("keyed"); });
    list["keyed"] = true;
}

}  // namespace

int CatalogueSource::line_of(std::string path) const {
    while (!path.empty() && !document_.lines.contains(path)) path = before_last_part(path);
    return path.empty() ? 1 : document_.lines.at(path);
}

void CatalogueSource::fail(const std::string& path, const std::string& message) const {
    throw Error("{}:{}: {}", file_, line_of(path), message);
}

void CatalogueSource::check_table(const Json& table, const std::string& path, std::string_view keys) const {
    if (!table.is_object()) fail(path, fmt::format("`{0}` must be a table: write `[{0}]`", path));
    std::vector<std::string> names;
    std::map<std::string, std::string> types;
    for (const std::string& key : split_words(keys)) {
        const std::size_t colon = key.find(':');
        types[names.emplace_back(key.substr(0, colon))] = key.substr(colon + 1);
    }
    for (const auto& [key, value] : table.items()) {
        if (!types.contains(key))
            fail(below(path, key), fmt::format("there is no key `{}` here: {}", key, advice_among(key, names)));
        if (const std::string expected = expected_for(value, types.at(key)); !expected.empty())
            fail(below(path, key),
                 fmt::format("`{}` must be {}, not {}", key, expected, abbreviate(to_text(value), 40)));
    }
}

std::string CatalogueSource::part_named(const Json& value, const std::string& path, int depth) const {
    if (depth > kDeepestTable) fail(path, "a part holds itself, or parts are nested more than 64 deep: spell it out");
    if (++values_spelled_ > kMostValues)
        fail(path, "with its parts spelled out, the file has over 200,000 values: use fewer parts within parts");
    if (!value.is_string() || !value.get_ref<const std::string&>().starts_with('@')) return "";
    std::string name = value.get<std::string>().substr(1);
    if (!member(content(), "parts").contains(name))
        fail(path, fmt::format("there is no part `{}`: add it under `[parts]`", name));
    return name;
}

Json CatalogueSource::with_parts(const Json& value, const std::string& path, int depth) const {
    if (const std::string part = part_named(value, path, depth); !part.empty())
        return with_parts(content().at("parts").at(part), "parts." + part, depth + 1);
    Json expanded = value;
    if (value.is_structured()) {
        for (Json& inner : expanded) inner = with_parts(inner, path, depth + 1);
    }
    return expanded;
}

Json CatalogueSource::constraint(const Json& value, const std::string& path, int depth) const {
    if (const std::string part = part_named(value, path, depth); !part.empty())
        return constraint(content().at("parts").at(part), "parts." + part, depth + 1);
    if (!value.is_structured() || value.contains("asked")) return value;
    if (!member(value, "kind").is_string()) return object(value, path, depth);
    check_table(value, path, kConstraintKeys);
    Json read = value;
    read.update({{"file", file_}, {"line", line_of(path)}});
    const auto need = [&](const std::string& kind, const std::string& key) {
        if (value.at("kind") == kind && !value.contains(key))
            fail(path, fmt::format("`{}` lacks its `{}`: add that key", kind, key));
    };
    need("enum", "names");
    need("object", "fields");
    need("lists", "element");
    if (!value.contains("labels")) need("words", "vocabulary");
    if (value.contains("names")) read["names"] = with_parts(value.at("names"), path + ".names", depth);
    if (value.contains("fields")) read["fields"] = object(value.at("fields"), path + ".fields", depth).at("fields");
    if (value.contains("element")) read["element"] = constraint(value.at("element"), path + ".element", depth + 1);
    for (const std::string key : {"members", "elements"}) {
        for (std::size_t i = 0; i < member(value, key).size(); ++i)
            read[key][i] = constraint(value.at(key).at(i), below(path, key), depth + 1);
    }
    if (member(value, "keyed").is_string()) put_key_first(read);
    if (member(read, "keyed") == true && member(member(read, "element"), "fields").empty())
        fail(path, "only a list of objects can be `keyed`: drop that key");
    return read;
}

Json CatalogueSource::object(const Json& fields, const std::string& path, int depth) const {
    Json pairs = Json::array();
    for (const auto& [key, field] : fields.items()) {
        if (fields.is_object()) {
            pairs.push_back(Json::array({key, constraint(field, below(path, key), depth + 1)}));
        } else if (field.is_array() && field.size() == 2 && field[0].is_string()) {
            pairs.push_back(Json::array({field[0], constraint(field[1], path, depth + 1)}));
        } else {
            fail(path, R"(a list here must hold pairs of a name and a constraint: for a list in the answer, write )"
                       R"(`{ kind = "lists", element = ... }`)");
        }
    }
    return {{"kind", "object"}, {"fields", std::move(pairs)}};
}

}  // namespace mlassay
