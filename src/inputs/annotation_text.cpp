#include "inputs/annotation_text.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "inputs/example.h"
#include "model/display.h"

namespace mlassay {
namespace {

/// A decorator is evaluated as its class is defined, when the file's later names are not there yet.
std::optional<std::string> library_name(const std::string& module, const std::string& name) {
    if (is_within(module, "torch.nn.modules") || module == "torch.nn") return "nn." + name;
    return module == "torch" ? std::optional("torch." + name) : std::nullopt;
}

/// Nothing where it is more than one value, or has no expression.
std::optional<std::string> expression_of(const Json& sketch) {
    if (!sketch.is_object()) return python_literal(sketch);
    if (const std::string named = text_member(member(sketch, "recipe"), "named"); !named.empty())
        return library_name(split(named, ':')[0], split(named, ':')[1]);
    std::vector<std::string> parts;
    for (const auto& [name, inner] : member(sketch, is_a(sketch, "tuples") ? "members" : "arguments").items()) {
        const std::optional<std::string> part = expression_of(inner);
        if (!part || name.starts_with('.')) return std::nullopt;
        const std::string label = is_a(sketch, "mapping") ? python_literal(Json(name)) + ": "
                                  : name == "*"           ? name
                                                          : name + "=";
        parts.push_back((is_a(sketch, "tuples") ? "" : label) + *part);
    }
    const std::string inside = fmt::format("{}", fmt::join(parts, ", "));
    if (is_a(sketch, "mapping")) return "{" + inside + "}";
    if (is_a(sketch, "tuples"))
        return member(sketch, "is_list") == true ? "[" + inside + "]" : "(" + inside + (parts.size() == 1 ? ",)" : ")");
    const std::string type = text_member(sketch, "class");
    const std::optional<std::string> name = library_name(before_last_part(type), last_part(type));
    return name ? std::optional(*name + "(" + inside + ")") : std::nullopt;
}

std::string tensors_text(const Json& constraint) {
    const std::string dtype = constraint.at("dtype") == "float32" ? "" : ", dtype=" + to_text(constraint.at("dtype"));
    const std::string range = contains(dtype, "bool") ? ""
                                                      : fmt::format(", min={}, max={}", to_text(constraint.at("min")),
                                                                    to_text(constraint.at("max")));
    const std::string framework = constraint.at("framework") == "numpy" ? ", framework=\"numpy\"" : "";
    return fmt::format("an.tensors({}{}{}{})", to_text(constraint.at("shape")), dtype, range, framework);
}

std::string as_python(const Json& constraint) {
    if (const std::optional<std::string> one = expression_of(constraint)) return fmt::format("an.froms([{}])", *one);
    if (is_a(constraint, "tensors")) return tensors_text(constraint);
    if (is_a(constraint, "images")) return "an.images(\"pil\")";
    if (is_a(constraint, "ints"))
        return fmt::format("an.ints({}, {})", to_text(constraint.at("min")), to_text(constraint.at("max")));
    const Json& members = member(constraint, is_a(constraint, "froms") ? "elements" : "members");
    std::vector<std::string> parts;
    for (const Json& inner : members) parts.push_back(expression_of(inner).value_or(as_python(inner)));
    if (parts.empty()) return "...";
    if (!is_a(constraint, "tuples")) {
        const bool is_plain =
            std::ranges::all_of(members, [](const Json& one) { return expression_of(one).has_value(); });
        return fmt::format(fmt::runtime(is_plain ? "an.froms([{}])" : "an.anys({})"), fmt::join(parts, ", "));
    }
    if (member(constraint, "is_list") == true && std::ranges::count(parts, parts[0]) == std::ssize(parts))
        return fmt::format("an.lists({0}, min_len={1}, max_len={1})", parts[0], parts.size());
    return fmt::format("an.tuples({})", fmt::join(parts, ", "));
}

template <typename Entries, typename Constraint>
std::vector<std::string> decorator(std::string_view name, const Entries& entries, Constraint constraint_in) {
    std::vector<std::string> arguments;
    arguments.reserve(entries.size());
    for (const auto& [key, entry] : entries)
        arguments.push_back(key + "=" + as_python(std::invoke(constraint_in, entry)));
    return arguments.empty() ? arguments : std::vector{fmt::format("@an.{}({})", name, fmt::join(arguments, ", "))};
}

}  // namespace

std::vector<std::string> annotations_of_call(const NetworkInputs& inputs) {
    std::vector<std::string> lines = decorator("args", inputs.call, &Inference::constraint);
    std::ranges::move(decorator("dims", inputs.axes, std::identity()), std::back_inserter(lines));
    if (inputs.training.max == 0 && inputs.has_modes) lines.emplace_back("@an.require(lambda training: not training)");
    return lines;
}

std::vector<std::string> annotations_of_constructor(const NetworkInputs& inputs) {
    return decorator("args", inputs.constructor, &Inference::constraint);
}

bool can_be_written(const NetworkInputs& inputs) {
    const auto has_gap = [](const auto& entry) {
        const std::string text = as_python(entry.second.constraint);
        return text == "..." || contains_any(text, {"(...", " ...,", " ...)"});
    };
    return std::ranges::none_of(inputs.call, has_gap) && std::ranges::none_of(inputs.constructor, has_gap);
}

}  // namespace mlassay
