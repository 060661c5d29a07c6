#include "inputs/example.h"

#include "base/text.h"

namespace mlassay {
namespace {

void collect_sketches(const Json& sketch, const Path& path, const std::function<bool(const Json&)>& is_wanted,
                      std::vector<Path>& found) {
    if (is_wanted(sketch)) found.push_back(path);
    for (const auto& [name, inner] : member(sketch, "arguments").items())
        collect_sketches(inner, path / "arguments" / name, is_wanted, found);
    const Json& members = member(sketch, "members");
    for (std::size_t i = 0; i < members.size(); ++i)
        collect_sketches(members[i], path / "members" / i, is_wanted, found);
}

bool is_tensor_sketch(const Json& sketch) { return is_a(sketch, "tensors"); }

}  // namespace

bool is_a(const Json& sketch, std::string_view kind) { return text_member(sketch, "kind") == kind; }

Json sequence_of(std::vector<Json> members, bool is_list) {
    return {{"kind", "tuples"}, {"members", std::move(members)}, {"is_list", is_list}};
}

Json mapping_of(Json arguments) { return {{"kind", "mapping"}, {"arguments", std::move(arguments)}}; }

Json instance_of(const std::string& class_name, Json arguments) {
    return {{"kind", "instance"}, {"class", class_name}, {"arguments", std::move(arguments)}};
}

Json built_from(Json recipe, const std::string& text) {
    return {{"kind", "built"}, {"recipe", std::move(recipe)}, {"text", text}};
}

std::vector<Path> find_sketches(const Json& whole, const Path& start,
                                const std::function<bool(const Json&)>& is_wanted) {
    std::vector<Path> found;
    collect_sketches(whole.at(start), start, is_wanted, found);
    return found;
}

std::vector<Path> tensors_of_call(const Example& example) {
    return find_sketches(example, call_part(), is_tensor_sketch);
}

std::vector<Path> integers_of(const Example& example) {
    std::vector<Path> found;
    for (const Path& part : {constructor_part(), call_part()})
        collect_sketches(example.at(part), part, &Json::is_number_integer, found);
    return found;
}

bool holds_floats(const Json& tensor) { return contains_any(text_member(tensor, "dtype"), {"float", "complex"}); }

Json with_defaults(Json sketch) {
    for (const Path& path : find_sketches(sketch, Path(), [](const Json& one) { return one.contains("defaults"); })) {
        Json& holder = sketch.at(path);
        for (const auto& [name, value] : holder.at("defaults").items()) {
            if (!holder.at("arguments").contains(name)) holder.at("arguments")[name] = value;
        }
    }
    return sketch;
}

std::vector<Side> sides_of(const Example& example, const std::vector<Path>& tensors) {
    std::vector<Side> sides;
    for (const Path& tensor : tensors) {
        const Shape shape = example.at(tensor).at("shape");
        for (std::size_t i = 0; i < shape.size(); ++i) sides.push_back({tensor, i, shape.size(), shape[i]});
    }
    return sides;
}

Example resized(Example example, const std::vector<Side>& sides, std::int64_t size) {
    for (const Side& side : sides)
        example.at(side.path()) = size * (side.size / std::max<std::int64_t>(sides[0].size, 1));
    return example;
}

}  // namespace mlassay
