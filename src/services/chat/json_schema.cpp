#include "services/chat/json_schema.h"

#include <cmath>
#include <set>

#include "base/text.h"
#include "services/call/asked.h"

namespace mlassay {
namespace {

// A schema may refer to itself. From the first depth on, it gets only what it requires, and then it is cut off.
constexpr int kSparingDepth = 6;
constexpr int kDeepestSchema = 16;
constexpr double kUsualItems = 3;
constexpr double kMostItems = 50;
constexpr double kUsualLetters = 40;
constexpr double kMostLetters = 2000;
constexpr double kUsualSpan = 100;

Json fixed(Json value) { return {{"kind", "fixed"}, {"value", std::move(value)}}; }
Json any_of(Json members) { return {{"kind", "anys"}, {"members", std::move(members)}}; }

/// Gemini's clients write keys in either case, and long numbers as texts.
const Json& keyword(const Json& schema, const std::string& camel) {
    std::string snake;
    for (const char letter : camel)
        snake += letter >= 'A' && letter <= 'Z' ? "_" + ascii_lower({letter}) : std::string{letter};
    return member(schema, schema.contains(camel) ? camel : snake);
}

std::optional<double> number(const Json& schema, const std::string& key) {
    constexpr double kLargest = 1e15;
    const Json& found = keyword(schema, key);
    if (found.is_string()) return std::strtod(found.get_ref<const std::string&>().c_str(), nullptr);
    return found.is_number() ? std::optional(std::clamp(found.get<double>(), -kLargest, kLargest)) : std::nullopt;
}

Json sized(Json constraint, const Json& schema, const std::string& unit, double usual, double most) {
    const double min = std::clamp(number(schema, "min" + unit).value_or(0), 0.0, most);
    constraint["min_len"] = std::floor(min);
    constraint["max_len"] = std::floor(std::clamp(number(schema, "max" + unit).value_or(most), min, min + usual));
    return constraint;
}

Json string_constraint(const Json& schema) {
    static const Json samples{{"date", "2024-02-29"},       {"date-time", "2024-02-29T23:30:00Z"},
                              {"time", "23:30:00Z"},        {"duration", "PT1H"},
                              {"email", "ada@example.com"}, {"uri", "https://example.com/"},
                              {"hostname", "example.com"},  {"ipv4", "192.0.2.1"},
                              {"ipv6", "2001:db8::1"},      {"uuid", "123e4567-e89b-42d3-a456-426614174000"}};
    const Json& format = member(schema, "format");
    if (format.is_string() && samples.contains(format)) return fixed(member(samples, format));
    // The runner, which has Python's patterns, finds the example.
    if (const Json& example = member(schema, "patternExample"); example.is_string()) return fixed(example);
    return sized({{"kind", "texts"}, {"visible", true}}, schema, "Length", kUsualLetters, kMostLetters);
}

Json number_constraint(const Json& schema, bool is_integer) {
    const double gap = is_integer ? 1 : 1e-6;
    std::optional<double> min = number(schema, "minimum");
    std::optional<double> max = number(schema, "maximum");
    if (const std::optional<double> bound = number(schema, "exclusiveMinimum")) min = *bound + gap;
    if (const std::optional<double> bound = number(schema, "exclusiveMaximum")) max = *bound - gap;
    double low = min.value_or(std::min(0.0, max.value_or(0)) - kUsualSpan);
    double high = std::max(low, max.value_or(std::max(0.0, low) + (kUsualSpan * kUsualSpan)));
    if (const double unit = number(schema, "multipleOf").value_or(0); unit > 0)
        low = high = unit * std::ceil(std::max(low, std::min(0.0, high)) / unit);
    // Checking a model's number is sound practice, whatever the schema says.
    if (!is_integer) return {{"kind", "floats"}, {"min", low}, {"max", high}, {"open", true}};
    return {
        {"kind", "ints"}, {"min", std::ceil(low)}, {"max", std::max(std::ceil(low), std::floor(high))}, {"open", true}};
}

/// Narrows a schema to what another also allows. Of two patterns or formats, the first stays.
void narrow(Json& schema, const Json& other) {
    for (const auto& [key, value] : other.items()) {
        if (!schema.contains(key)) {
            schema[key] = value;
            continue;
        }
        Json& own = schema[key];
        const std::string lower = ascii_lower(key);
        if (own.is_number() && value.is_number() && contains_any(lower, {"min", "max"})) {
            own = contains(lower, "min") ? std::max(own, value) : std::min(own, value);
        } else if (key == "required" && own.is_array() && value.is_array()) {
            own.insert(own.end(), value.begin(), value.end());
        } else if (key == "enum" && own.is_array()) {
            std::erase_if(own.get_ref<Json::array_t&>(), [&](const Json& one) { return !has(value, one); });
        } else if (key == "properties" && own.is_object() && value.is_object()) {
            for (const auto& [name, property] : value.items())
                own[name] = own.contains(name) ? Json{{"allOf", Json::array({own[name], property})}} : property;
        } else if (key == "items") {
            own = Json{{"allOf", Json::array({own, value})}};
        } else if (key == "type" && value == "integer") {
            own = value;
        }
    }
}

/// An alternative may only add to what stands beside it, as one that requires a property does.
Json as_alternative_of(Json schema, const Json& alternative) {
    if (!alternative.is_object() || !schema.contains("properties") || member(alternative, "type") == "null")
        return alternative;
    for (const char* key : {"anyOf", "any_of", "oneOf", "one_of"}) schema.erase(key);
    return {{"allOf", Json::array({std::move(schema), alternative})}};
}

class SchemaReader {
public:
    SchemaReader(const Json& root, bool is_strict) : root_(root), is_strict_(is_strict) {}

    [[nodiscard]] Json read(const Json& schema, int depth) const {
        if (depth > kDeepestSchema) return nullptr;
        Json constraint = read_without_null(schema, depth);
        return member(schema, "nullable") == true ? any_of(Json::array({std::move(constraint), nullptr})) : constraint;
    }

private:
    [[nodiscard]] Json read_without_null(const Json& schema, int depth) const {
        if (const Json& reference = member(schema, "$ref"); reference.is_string() && !reference.empty())
            return read(member_at(root_, replace_all(reference, "#", "")), depth + 1);
        if (schema.contains("const")) return options(Json::array({schema.at("const")}));
        if (const Json& values = member(schema, "enum"); values.is_array() && !values.empty()) return options(values);
        if (std::set<std::string> followed; !keyword(schema, "allOf").empty())
            return read(joined(schema, followed), depth + 1);
        Json members = Json::array();
        for (const std::string key : {"anyOf", "oneOf"}) {
            for (const Json& one : keyword(schema, key)) {
                if (depth >= kSparingDepth && member(one, "type") == "null") return nullptr;
                members.push_back(read(as_alternative_of(schema, one), depth + 1));
            }
        }
        if (!members.empty()) return any_of(std::move(members));
        // A scalar is its own one item.
        for (const Json& type : member(schema, "type")) {
            if (type.is_string()) members.push_back(of_type(schema, ascii_lower(type), depth));
        }
        if (members.size() > 1) return any_of(std::move(members));
        if (!members.empty()) return members[0];
        return of_type(schema, depth == 0 || schema.contains("properties") ? "object" : "string", depth);
    }

    /// One schema for the members of its `allOf`, what it refers to, and its own keywords.
    [[nodiscard]] Json joined(const Json& schema, std::set<std::string>& followed) const {
        if (!schema.is_object()) return Json::object();
        Json whole = schema;
        for (const char* key : {"allOf", "all_of", "$ref"}) whole.erase(key);
        if (const Json& reference = member(schema, "$ref"); reference.is_string() && followed.insert(reference).second)
            narrow(whole, joined(member_at(root_, replace_all(reference, "#", "")), followed));
        for (const Json& one : keyword(schema, "allOf")) narrow(whole, joined(one, followed));
        return whole;
    }

    [[nodiscard]] Json options(Json values) const {
        for (Json& value : values) {
            if (value.is_structured()) value = fixed(value);
        }
        return {{"kind", "froms"}, {"elements", std::move(values)}, {"open", !is_strict_}};
    }

    [[nodiscard]] Json of_type(const Json& schema, const std::string& type, int depth) const {
        if (type == "null") return nullptr;
        if (type == "boolean") return {{"kind", "bools"}};
        if (type == "integer" || type == "number") return number_constraint(schema, type == "integer");
        if (type == "array") return array(schema, depth);
        return type == "object" ? object(schema, depth) : string_constraint(schema);
    }

    [[nodiscard]] Json array(const Json& schema, int depth) const {
        if (const Json& items = keyword(schema, "prefixItems"); items.is_array()) {
            Json members = Json::array();
            for (const Json& item : items) members.push_back(read(item, depth + 1));
            return {{"kind", "tuples"}, {"members", std::move(members)}};
        }
        if (depth >= kSparingDepth && number(schema, "minItems").value_or(0) == 0) return fixed(Json::array());
        Json element = read(member(schema, "items"), depth + 1);
        if (!element.is_object()) element = fixed(element);
        return sized({{"kind", "lists"}, {"element", std::move(element)}}, schema, "Items", kUsualItems, kMostItems);
    }

    [[nodiscard]] Json object(const Json& schema, int depth) const {
        Json fields = Json::array();
        // A map may have any keys, so two stand for them.
        const Json& entry = member(schema, "additionalProperties");
        for (const std::string key : {"first", "second"}) {
            if (entry.is_object() && !schema.contains("properties") && depth < kSparingDepth)
                fields.push_back(Json::array({key, {{"kind", "optional"}, {"element", read(entry, depth + 1)}}}));
        }
        for (const auto& [name, property] : member(schema, "properties").items()) {
            const bool is_required = has(member(schema, "required"), name);
            if (!is_required && depth >= kSparingDepth) continue;
            const Json field = read(property, depth + 1);
            fields.push_back(Json::array({name, is_required ? field : Json{{"kind", "optional"}, {"element", field}}}));
        }
        return {{"kind", "object"}, {"fields", std::move(fields)}};
    }

    const Json& root_;
    bool is_strict_;
};

}  // namespace

Json schema_constraint(const Json& schema, bool is_strict) { return SchemaReader(schema, is_strict).read(schema, 0); }

}  // namespace mlassay
