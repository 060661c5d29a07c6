#include <fmt/ranges.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "model/constraint_reader.h"
#include "model/dtype.h"

namespace mlassay {
namespace {

constexpr Ints kUnnamedAxis{1, 8};

/// Mostly varied values. The constant fills come last, so a shrunk input shows one only where it is needed.
DomainPtr fills() {
    Choice choice;
    for (const auto& [name, weight] : std::initializer_list<std::pair<const char*, double>>{{"uniform", 45},
                                                                                            {"small", 15},
                                                                                            {"edges", 20},
                                                                                            {"zeros", 8},
                                                                                            {"constant", 4},
                                                                                            {"lowest", 4},
                                                                                            {"highest", 4}}) {
        choice.options.push_back(parse_constant(name));
        choice.weights.push_back(weight);
    }
    return make_domain(std::move(choice));
}

void collect_dtypes(const ConstraintReader& reader, const Domain& domain, Choice& dtypes) {
    if (const auto* options = domain.as<Union>()) {
        for (const DomainPtr& option : options->members) collect_dtypes(reader, *option, dtypes);
        return;
    }
    const auto* choice = domain.as<Choice>();
    if (choice == nullptr) reader.fail("the element type must be a type, its name, or `froms` of those");
    for (const Constant& option : choice->options) {
        if (!option.recipe.is_string() || !has(dtype_names(), option.recipe.get<std::string>())) {
            reader.fail("can't fill an array of {}: use a generator, or one of {}", option.text,
                        fmt::join(dtype_names(), ", "));
        }
        dtypes.options.push_back(option);
    }
}

DomainPtr parse_dtype(const ConstraintReader& reader, const ArrayForm& array) {
    const auto has_elements = [&](const Constant& dtype) {
        return element_range(dtype.recipe.get<std::string>(), array.min, array.max).has_value();
    };
    Choice dtypes;
    if (reader["dtype"].is_null()) {
        for (const std::string& name : dtype_names()) {
            if (contains(name, "int") || name.starts_with("float")) dtypes.options.push_back(parse_constant(name));
        }
    } else {
        collect_dtypes(reader, *reader.nested(reader["dtype"]), dtypes);
    }
    const std::string first = dtypes.options.front().text;
    std::erase_if(dtypes.options, std::not_fn(has_elements));
    if (dtypes.options.empty()) reader.fail("no {} lies between min and max: swap or widen them", first);
    return make_domain(std::move(dtypes));
}

DomainPtr parse_axis_string(const ConstraintReader& reader, const std::string& text) {
    std::vector<AxisTerm> terms;
    try {
        terms = parse_axes(text);
    } catch (const Error& error) {
        reader.fail("{}", error.what());
    }
    Record shape;
    for (const AxisTerm& term : terms) {
        DomainPtr side = make_domain(kUnnamedAxis);
        if (!term.expression.empty()) {
            side = make_domain(Record{{}, AxisForm{term.expression}});
        } else if (term.variadic) {
            side = make_domain(List{side, 0, 2, List::Form::tuple});
        }
        shape.fields.push_back({"", side});
        reader.context().axes.push_back(term);
    }
    return make_domain(std::move(shape));
}

bool is_shape(const Domain& domain) {
    if (const auto* ints = domain.as<Ints>()) return ints->min >= 0;
    if (const auto* list = domain.as<List>()) return list->form != List::Form::dict && is_shape(*list->element);
    if (const auto* choice = domain.as<Choice>()) {
        return std::ranges::all_of(
            choice->options, [](const Constant& side) { return side.recipe.is_number_integer() && side.recipe >= 0; });
    }
    if (const auto* options = domain.as<Union>()) {
        return std::ranges::all_of(options->members, [](const DomainPtr& option) { return is_shape(*option); });
    }
    const auto* record = domain.as<Record>();
    return record != nullptr && std::holds_alternative<TupleForm>(record->form) &&
           std::ranges::all_of(record->fields, [](const Field& field) { return is_shape(*field.domain); });
}

DomainPtr parse_shape(const ConstraintReader& reader) {
    const Json& shape = reader["shape"];
    if (shape.is_string()) return parse_axis_string(reader, shape.get<std::string>());
    DomainPtr domain = reader.nested(shape.is_null() ? Json{{"kind", "np_shapes"}} : shape);
    if (!is_shape(*domain)) {
        reader.fail(
            "a shape holds sizes of 0 or more: give a tuple, `np_shapes(...)`, or axes such as \"batch 3 h w\"");
    }
    return domain;
}

std::optional<double> finite_bound(const ConstraintReader& reader, const std::string& name) {
    const std::optional<double> bound = reader.real(name);
    return bound && std::isfinite(*bound) ? bound : std::nullopt;
}

}  // namespace

DomainPtr parse_array_constraint(const ConstraintReader& reader) {
    ArrayForm array{"numpy", finite_bound(reader, "min"), finite_bound(reader, "max"), reader["is_index"] == true};
    if (reader.kind() == "tensors") {
        array.framework = reader["framework"].is_string() ? reader["framework"].get<std::string>() : "";
        if (!is_one_of(array.framework, {"torch", "tensorflow", "jax", "numpy"})) {
            reader.fail(R"(say which framework: framework="torch", "tensorflow" or "jax")");
        }
    }
    constexpr Ints kSeeds{0, 0x7FFFFFFF, true};
    return make_domain(Record{{{"dtype", parse_dtype(reader, array)},
                               {"shape", parse_shape(reader)},
                               {"fill", fills()},
                               {"seed", make_domain(kSeeds)}},
                              array});
}

}  // namespace mlassay
