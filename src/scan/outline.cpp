#include "scan/outline.h"

#include "base/text.h"

namespace mlassay {
namespace {

Marks read_marks(const Json& json) {
    using Names = std::vector<std::string>;
    return {member_or(json, "annotations", Names{}), member_or(json, "constrained", Names{})};
}

Definition read_definition(const Json& json) {
    return {json.at("name"),
            json.at("line"),
            {json.at("first_line"), json.at("last_line")},
            member_or(json, "decorators", std::vector<std::string>{}),
            read_marks(json)};
}

Mentions read_mentions(const Json& json) {
    Mentions mentions{json.at("references"), {}};
    for (const Json& literal : json.at("literals")) {
        const Json& value = literal.at("value");
        Atom atom;
        if (value.is_string()) atom = value.get<std::string>();
        if (value.is_number_float()) atom = value.get<double>();
        if (value.is_number_integer()) atom = value.get<std::int64_t>();
        mentions.literals.push_back({std::move(atom), literal.at("subject"), literal.at("tested")});
    }
    return mentions;
}

Function read_function(const Json& json) {
    Function function{
        read_definition(json), text_member(json, "owner"),        {}, json.at("branches"), read_mentions(json), {},
        json.at("changes"),    member_or(json, "variadic", false)};
    for (const Json& parameter : member(json, "parameters")) {
        function.parameters.push_back({parameter.at("name"), parameter.at("required"), parameter.at("hint")});
    }
    if (!function.owner.empty() && !function.has_decorator("staticmethod") && !function.parameters.empty()) {
        function.parameters.erase(function.parameters.begin());
    }
    for (const auto& [name, uses] : json.at("uses").items()) {
        for (const Json& use : uses)
            function.uses[name].push_back({use.at("how"), use.at("what"), use.at("slot"), use.at("via")});
    }
    return function;
}

std::vector<LineRange> read_ranges(const Json& json) {
    std::vector<LineRange> ranges;
    for (const Json& range : json) ranges.push_back({range.at(0), range.at(1)});
    return ranges;
}

template <typename Item>
const Item* last_named(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::find_if(items.rbegin(), items.rend(), [&](const Item& item) { return item.name == name; });
    return found == items.rend() ? nullptr : &*found;
}

}  // namespace

bool Marks::has_kind(std::string_view kind) const { return has(kinds, kind); }

bool Marks::constrains(const std::string& parameter) const {
    return has(constrained, parameter) || has(constrained, "*");
}

void Marks::add(const Marks& other) {
    kinds.insert(kinds.end(), other.kinds.begin(), other.kinds.end());
    constrained.insert(constrained.end(), other.constrained.begin(), other.constrained.end());
}

bool Definition::has_decorator(std::string_view last_part_of_name) const {
    return std::ranges::any_of(decorators,
                               [&](const std::string& decorator) { return last_part(decorator) == last_part_of_name; });
}

bool Function::is_constructor() const { return !owner.empty() && is_one_of(last_part(name), {"__init__", "__new__"}); }

bool Function::needs_instance() const {
    return !owner.empty() && !is_constructor() && !has_decorator("staticmethod") && !has_decorator("classmethod");
}

const Function* Outline::function(std::string_view name) const { return last_named(functions, name); }

const Class* Outline::class_named(std::string_view name) const { return last_named(classes, name); }

const Function* Outline::function_at(int line) const {
    // The module's body comes last, and holds every line.
    const auto found = std::ranges::find_if(functions, [&](const Function& one) { return one.lines.holds(line); });
    return found == functions.end() ? nullptr : &*found;
}

Outline read_outline(const std::string& file, const Json& reply) {
    Outline outline{.file = file};
    if (reply.contains("error")) {
        const bool is_python_2 = member_or(reply, "python_2", false);
        outline.unreadable = {
            {file, member_or(reply, "error_line", 1)},
            is_python_2 ? "this is Python 2, and mlassay runs Python 3: convert it" : text_member(reply, "error")};
        return outline;
    }
    for (const Json& one : reply.at("imports"))
        outline.imports.push_back({one.at("name"), one.at("target"), one.at("loads")});
    for (const Json& step : reply.at("prelude")) {
        outline.prelude.push_back({text_member(step, "module"), text_member(step, "variable"),
                                   text_member(step, "value"), member_or(step, "overwrite", false)});
    }
    for (const Json& function : reply.at("functions")) outline.functions.push_back(read_function(function));
    for (const Json& one : reply.at("classes")) {
        outline.classes.push_back({read_definition(one), one.at("bases"), one.at("required_fields")});
    }
    for (const auto& [name, mentions] : reply.at("globals").items()) outline.globals[name] = read_mentions(mentions);
    for (const Json& one : reply.at("applied"))
        outline.applications.push_back({one.at("name"), one.at("line"), read_marks(one)});
    outline.environment_checks = read_ranges(reply.at("environment_checks"));
    outline.loops = read_ranges(reply.at("loops"));
    for (const Json& one : reply.at("branch_places")) {
        outline.branch_places[one.at("number")] = {{one.at("lines").at(0), one.at("lines").at(1)}, one.at("outcome")};
    }
    outline.module_test_line = reply.at("module_test");
    outline.has_main_block = reply.at("main_block");
    outline.has_indirect_annotations = reply.at("indirect_annotations");
    return outline;
}

}  // namespace mlassay
