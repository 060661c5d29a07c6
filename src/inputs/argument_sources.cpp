#include "inputs/argument_sources.h"

#include <array>

#include "base/text.h"
#include "inputs/tables.h"

namespace mlassay {
namespace {

using Sketches = std::vector<Json>;

void append(Sketches& all, const Sketches& more) { all.insert(all.end(), more.begin(), more.end()); }

Sketches flags() { return {Json(false), Json(true)}; }

Sketches tensors_for(const Clue& clue, Slots& slots) {
    if (!slots.is_constructors()) return layouts_for(clue, slots.is_first_tensor(), slots.clues());
    Clue table = clue;
    table.axes.assign(clue.axes.empty() ? 1 : clue.axes.size(), "dim");
    Sketches layouts = layouts_for(table, true, {.framework = slots.clues().framework});
    layouts[0]["axes"] = replace_all(layouts[0].at("axes"), "batch", "width");
    layouts[1] = layouts[0];
    layouts[1]["axes"] = "width width";
    layouts.resize(2);
    return layouts;
}

Sketches layers_for(const Clue& clue, const Slots& slots) {
    const std::string& framework = slots.clues().framework;
    const Json pass_through = built_from({{"pass_through", framework}}, "<a layer that changes nothing>");
    if (framework != "torch") return {pass_through};
    const Json width = size_in_role("width");
    const Json linear = instance_of("torch.nn.Linear", {{"in_features", width}, {"out_features", width}});
    if (clue.is("layer") && !slots.is_constructors()) return {linear, pass_through};
    if (clue.call_arguments < 2) return {instance_of("torch.nn.Identity"), linear, pass_through};
    if (slots.is_constructors()) return {pass_through, instance_of("torch.nn.MSELoss")};
    return {instance_of("torch.nn.MSELoss"), pass_through};
}

Sketches callables_for(const Clue& clue, const Slots& slots) {
    Sketches callables = clue.makers;
    append(callables, layers_for(clue, slots));
    return callables;
}

Json fields_of(const std::vector<Clue>& clues, Slots& slots) {
    Json fields = Json::object();
    for (const Clue& clue : clues) fields[clue.name()] = slots.part(clue);
    return fields;
}

Sketches instances_for(const Clue& clue, Slots& slots) {
    Sketches instances;
    for (const ClassClue& type : clue.classes) {
        Json& made = instances.emplace_back(instance_of(type.name));
        made.update({{"is_layer", type.is_layer}, {"defaults", Json::object()}});
        for (const Clue& parameter : type.parameters) {
            const std::optional<Json>& preset = parameter.default_value;
            // The code reads it, and has no way to do without it.
            const bool is_unset = preset && preset->is_null() && !parameter.lines.empty() && !parameter.is("none") &&
                                  !parameter.is("tested") && !type.is_layer;
            if (preset && preset->is_primitive()) made["defaults"][parameter.name()] = *preset;
            if (parameter.is_required || is_unset) made["arguments"][parameter.name()] = slots.part(parameter);
        }
    }
    return instances;
}

Sketches sequences_for(const Clue& clue, Slots& slots) {
    if (!clue.parts.empty()) {
        Sketches members;
        for (const Clue& part : clue.parts) members.push_back(slots.part(part));
        return {sequence_of(std::move(members), false)};
    }
    Clue item = clue.element.empty() ? Clue() : clue.element[0];
    item.names.insert(item.names.end(), clue.names.begin(), clue.names.end());
    const Json element = slots.part(item);
    Sketches sequences;
    for (const std::size_t count : {clue.length, std::size_t{2}, std::size_t{4}, std::size_t{3}, std::size_t{1}}) {
        if (count >= std::max<std::size_t>(clue.length, 1) && (count > 1 || !sequences.empty() || clue.stars > 0))
            sequences.push_back(sequence_of(Sketches(count, element), !clue.is_hinted("tuple")));
    }
    return sequences;
}

Sketches paths_for(const Clue& clue) {
    Sketches paths;
    for (const std::string name :
         {"", "/table.csv", "/numbers.csv", "/names.txt", "/rows.txt", "/array.npy", "/0.jpg"}) {
        const Json path = built_from({{"data", clue.name() + name}},
                                     name.empty() ? "<a made-up folder>" : "<a made-up " + name.substr(1) + ">");
        const bool is_object = clue.is_hinted("path") && !clue.is_hinted("text");
        paths.push_back(is_object ? instance_of("pathlib.Path", {{"*", sequence_of({path}, false)}}) : path);
    }
    return paths;
}

Json late(const std::string& kind, double share, const std::string& text) {
    return built_from({{"late", {{"kind", kind}, {"share", share}}}}, text);
}

Json optimizer() { return late("optimizer", 0, "<SGD on the model's weights>"); }

/// Python itself, or scikit-learn, says what these are given.
Sketches by_protocol(const Clue& clue, Slots& slots) {
    if (slots.clues().family == "sklearn" && &clue == slots.clues().call.data()) {
        const bool is_array = !clue.is_hinted("table") && !clue.is("table") && clue.keys.empty() &&
                              (clue.is_hinted("array") || clue.is("tensor"));
        constexpr std::int64_t kColumns = 16;
        Sketches tables{first_frame(), array_of(kColumns), array_of(1, "sentence")};
        if (is_array) std::swap(tables[0], tables[1]);
        return tables;
    }
    const bool is_index = slots.clues().name.ends_with(".__getitem__") && !slots.is_constructors();
    if (!is_index) return {};
    const Sketches places{late("index", 0, "0"), late("index", 0.5, "len(self) // 2"),
                          late("index", 1, "len(self) - 1")};
    return {Json{{"kind", "anys"}, {"members", places}}};
}

Sketches by_type(const Clue& clue, Slots& slots) {
    Sketches found = clue.choices;
    for (const std::string& type : clue.types) {
        if (type == "bool") append(found, flags());
        if (type == "tensor" || type == "array") append(found, tensors_for(clue, slots));
        if (type == "layer") append(found, layers_for(clue, slots));
        if (type == "maker" || type == "callable") append(found, callables_for(clue, slots));
        if (type == "list" || type == "tuple") append(found, sequences_for(clue, slots));
        if (type == "mapping") found.push_back(mapping_of(fields_of(clue.keys, slots)));
        if (type == "path") append(found, paths_for(clue));
        if (type == "table") found.push_back(first_frame());
        if (type == "device") found.emplace_back("cpu");
        if (type == "image") found.push_back({{"kind", "images"}, {"form", "pil"}});
        if (type == "optimizer" && !slots.is_constructors()) found.push_back(optimizer());
    }
    Sketches instances = instances_for(clue, slots);
    append(instances, found);
    return instances;
}

Sketches by_use(const Clue& clue, Slots& slots) {
    Sketches found;
    const bool is_typed = std::ranges::any_of(clue.types, [](const std::string& type) {
        return is_one_of(type, {"tensor", "array", "list", "tuple", "mapping"});
    });
    if (clue.is("optimizer") && !slots.is_constructors()) found.push_back(optimizer());
    if (clue.is("chance")) found.emplace_back(0.5);
    if (clue.is("table")) found.push_back(first_frame());
    if (clue.is("called") || clue.is("layer")) append(found, callables_for(clue, slots));
    if (clue.is("tensor") && !is_typed) append(found, tensors_for(clue, slots));
    if (!clue.attributes.empty()) found.push_back(instance_of("argparse.Namespace", fields_of(clue.attributes, slots)));
    if ((!clue.keys.empty() || clue.is("keywords")) && !is_typed)
        found.push_back(mapping_of(fields_of(clue.keys, slots)));
    if (clue.is("path")) append(found, paths_for(clue));
    if ((clue.is("sequence") || !clue.parts.empty()) && !is_typed) append(found, sequences_for(clue, slots));
    for (const Json& literal : clue.literals) {
        if (literal.is_string()) found.push_back(literal);
    }
    if (clue.is("text")) append(found, clue.examples.empty() ? Sketches(1, "text") : clue.examples);
    if (clue.is("count")) found.emplace_back(2);
    // A size that a library's layer may be given is a size all the same.
    Sketches passed = clue.passed_defaults;
    // A number that goes to several parameters is a size for one of them, or a rate, and so is above zero.
    if (std::ranges::any_of(passed, [](const Json& one) { return one.is_number() && one != 0; })) std::erase(passed, 0);
    if (!clue.is("number") || clue.is("divisor")) append(found, passed);
    if (clue.is("divisor") && clue.divisors.empty()) found.emplace_back(2);
    if (clue.is("tested") && !clue.is("number") && found.empty()) append(found, flags());
    return found;
}

/// What the project's code, options and configuration files give to this name. Its sizes would not fit guessed ones.
Sketches by_project(const Clue& clue, Slots& /*slots*/) {
    Sketches found = clue.examples;
    std::erase_if(found, [](const Json& one) { return one.is_number_integer() && one > 4; });
    return found;
}

/// Only the words that PyTorch and Keras use for their own parameters.
Sketches by_name(const Clue& clue, Slots& /*slots*/) {
    const auto is_named = [&](std::string_view word) {
        return std::ranges::any_of(clue.names, [&](const std::string& name) { return contains(name, word); });
    };
    if (is_named("device")) return {Json("cpu")};
    if (is_named("kernel_size")) return {Json(3)};
    if (is_named("heads")) return {Json(4)};
    if (is_named("drop")) return {Json(0.1)};
    return {};
}

Sketches by_habit(const Clue& clue, Slots& slots) {
    const Json width = size_in_role("width");
    const bool is_number = clue.is_hinted("int") || clue.is_hinted("float");
    Sketches found;
    if (!slots.is_constructors() && !slots.is_first_tensor() && clue.lines.empty())
        found.emplace_back(false);  // nothing reads it
    if (!slots.is_constructors() && (clue.types.empty() || clue.is_hinted("any")) && !clue.is("tensor"))
        append(found, tensors_for(clue, slots));
    if (clue.is_hinted("float") && !clue.is_hinted("int")) append(found, {Json(0.5), Json(2.0)});
    // Beside a tensor, a number is as likely one of its sides.
    const Sketches sides{size_in_role("side"), size_in_role("root")};
    append(found, slots.is_constructors() ? Sketches{width, 2, 1, 3, sides[0], 0.5}
                                          : Sketches{2, sides[0], sides[1], width, 1});
    append(found, clue.examples);
    append(found, clue.literals);
    if (!is_number) {
        // With sizes for counts, a deeper model would run more operations before it fails, and so seem nearer.
        const bool has_counts = !clue.element.empty() && clue.element[0].is("count");
        append(found, {sequence_of(Sketches(2, has_counts ? Json(2) : width), true),
                       sequence_of(Sketches(2, has_counts ? Json(2) : sides[0]), false)});
        append(found, {false, nullptr});
        if (clue.types.empty() && !slots.is_constructors()) found.push_back({{"kind", "images"}, {"form", "pil"}});
    }
    if (clue.is_hinted("text")) append(found, {Json("train"), paths_for(clue)[0]});
    if (clue.is_hinted("none")) found.emplace_back(nullptr);
    return found;
}

constexpr std::array<ArgumentSource, 5> kArgumentSources{by_type, by_use, by_project, by_name, by_habit};

bool fits_hint(const Json& sketch, const Clue& clue) {
    const auto is_hinted = [&](std::initializer_list<std::string_view> types) {
        return std::ranges::any_of(clue.types, [&](const std::string& type) { return is_one_of(type, types); });
    };
    if (clue.types.empty() || is_hinted({"any"})) return true;
    if (sketch.is_boolean()) return is_hinted({"bool", "choice"});
    if (sketch.is_number_integer() || is_a(sketch, "size"))
        return is_hinted({"int", "float", "choice"}) || clue.is("count");  // what `range` gets is no list
    if (sketch.is_number()) return is_hinted({"float"});
    if (is_a(sketch, "tuples")) return is_hinted({"list", "tuple"});
    // Hints often leave out that None will do, or name a device as a number.
    return !sketch.is_object() || is_a(sketch, "built") ||
           !std::ranges::all_of(clue.types, [](const std::string& type) {
               return is_one_of(type, {"int", "float", "bool", "text", "none"});
           });
}

}  // namespace

std::vector<Json> propose(const Clue& clue, Slots& slots) {
    if (Sketches given = by_protocol(clue, slots); !given.empty()) return given;
    Sketches found;
    for (const ArgumentSource source : kArgumentSources) {
        for (Json& sketch : source(clue, slots)) {
            const bool fits_stars = clue.stars == 0 || is_a(sketch, clue.stars == 1 ? "tuples" : "mapping");
            if (fits_stars && fits_hint(sketch, clue) && !has(found, sketch)) found.push_back(std::move(sketch));
        }
    }
    return found;
}

std::vector<Json> alternatives_to_default(const Clue& clue, Slots& slots) {
    if (clue.stars == 1 && !slots.is_constructors() && slots.is_first_tensor()) return sequences_for(clue, slots);
    if (!clue.default_value) return {};
    const Json& preset = *clue.default_value;
    if (preset.is_boolean()) return {Json(!preset.get<bool>())};
    if (preset.is_null()) return clue.lines.empty() ? Sketches() : propose(clue, slots);
    Sketches found = clue.choices;
    if (preset.is_string()) append(found, clue.literals);
    if (preset.is_string() && clue.is("path")) append(found, paths_for(clue));
    std::erase(found, preset);
    return found;
}

}  // namespace mlassay
