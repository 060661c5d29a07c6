#include "model/recipe.h"

#include <cmath>

#include "base/error.h"
#include "base/visit.h"
#include "model/axes.h"
#include "model/dtype.h"

namespace mlassay {
namespace {

/// Appends the integers in a shape, or in an integer parameter. False where it holds anything else.
bool flatten(const Domain& domain, const Value& value, const AxisSizes& sizes, std::vector<std::int64_t>& out) {
    if (domain.as<Ints>() != nullptr) {
        out.push_back(value.integer());
        return true;
    }
    if (const auto* choice = domain.as<Choice>()) {
        const Json& option = choice->options[value.index()].recipe;
        if (option.is_number_integer()) out.push_back(option);
        return option.is_number_integer();
    }
    const auto* record = domain.as<Record>();
    if (const auto* axis = record != nullptr ? std::get_if<AxisForm>(&record->form) : nullptr) {
        if (member(sizes, axis->expression).is_array()) {
            for (const Json& side : sizes.at(axis->expression)) out.push_back(side);
            return true;
        }
        try {
            out.push_back(evaluate_axis(axis->expression,
                                        [&](const std::string& name) { return sizes.at(name).get<std::int64_t>(); }));
        } catch (const Error&) {
            return false;
        }
    }
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        if (!flatten(item_domain(domain, value, i), value.items[i], sizes, out)) return false;
    }
    return true;
}

/// Looks through unions.
std::pair<const Domain*, const Value*> chosen_member(const Domain& domain, const Value& value) {
    if (domain.as<Union>() == nullptr) return {&domain, &value};
    return chosen_member(item_domain(domain, value, 0), value.items[0]);
}

class RecipeWriter {
public:
    [[nodiscard]] bool is_valid(double most_elements) const { return is_valid_ && elements_ <= most_elements; }

    Json write(const Domain& domain, const Value& value, const AxisSizes& sizes) {
        return match(
            domain.shape, [&](const Ints&) { return Json(value.integer()); },
            [&](const Floats&) {
                return std::isfinite(value.real()) ? Json(value.real())
                                                   : Json{{"float", name_of_special(value.real())}};
            },
            [&](const Choice& choice) { return choice.options[value.index()].recipe; },
            [&](const Union&) { return write(item_domain(domain, value, 0), value.items[0], sizes); },
            [&](const List& list) { return write_list(list, domain, value, sizes); },
            [&](const Record& record) { return write_record(record, domain, value, sizes); },
            [&](const auto&) { return Json(value.text()); });
    }

private:
    Json write_items(const Domain& domain, const Value& value, const AxisSizes& sizes) {
        Json items = Json::array();
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            items.push_back(write(item_domain(domain, value, i), value.items[i], sizes));
        }
        return items;
    }

    Json write_fields(const Record& record, const Value& value, const AxisSizes& sizes) {
        Json fields = Json::object();
        for (std::size_t i = 0; i < record.fields.size(); ++i) {
            const Field& field = record.fields[i];
            if (field.role == Field::Role::axis || field.role == Field::Role::receiver) continue;
            fields[field.name] = write(*field.domain, value.items[i], sizes);
        }
        return fields;
    }

    Json write_list(const List& list, const Domain& domain, const Value& value, const AxisSizes& sizes) {
        if (list.form == List::Form::list) return write_items(domain, value, sizes);
        if (list.form == List::Form::tuple) return {{"tuple", write_items(domain, value, sizes)}};
        Json pairs = Json::array();
        for (const Value& pair : value.items) pairs.push_back(write_items(*list.element, pair, sizes));
        return {{"dict", std::move(pairs)}};
    }

    Json write_record(const Record& record, const Domain& domain, const Value& value, const AxisSizes& sizes) {
        return match(
            record.form, [&](const ObjectForm&) { return write_fields(record, value, sizes); },
            [&](const MappingForm&) {
                Json pairs = Json::array();
                const Json fields = write_fields(record, value, sizes);
                for (const auto& [name, item] : fields.items()) pairs.push_back(Json::array({name, item}));
                return Json{{"dict", std::move(pairs)}};
            },
            [&](const TupleForm& tuple) {
                Json items = write_items(domain, value, sizes);
                return tuple.is_list ? items : Json{{"tuple", std::move(items)}};
            },
            [&](const CallForm& call) { return Json{{"call", write_call(call, record, value, sizes)}}; },
            [&](const ArrayForm& array) { return Json{{"array", write_array(array, record, value, sizes)}}; },
            [&](const InstanceForm& instance) {
                return Json{{"instance",
                             {{"module", instance.module},
                              {"class", instance.class_name},
                              {"arguments", write_fields(record, value, sizes)}}}};
            },
            [&](const PictureForm& picture) {
                return Json{{"picture", {{"file", chosen(record, value, 0).recipe}, {"form", picture.form}}}};
            },
            [&](const auto&) { return Json{{"tuple", write_items(domain, value, sizes)}}; });
    }

    Json write_call(const CallForm& call, const Record& record, const Value& value, const AxisSizes& outer) {
        const AxisSizes sizes = axis_sizes(record, value, outer);
        Json recipe{{"callee", call.callee},
                    {"checked", call.checked},
                    {"axes", sizes},
                    {"arguments", write_fields(record, value, sizes)}};
        if (!record.fields.empty() && record.fields[0].role == Field::Role::receiver) {
            recipe["receiver"] = write(*record.fields[0].domain, value.items[0], sizes).at("call");
        }
        return recipe;
    }

    Json write_array(const ArrayForm& array, const Record& record, const Value& value, const AxisSizes& sizes) {
        const std::string dtype = chosen(record, value, ArrayForm::kDtype).recipe;
        const auto is_unit_axis = [](const auto& axis) { return axis.value() == 1 && axis.key() != "training"; };
        const auto axes = sizes.items();
        const bool has_one_place = array.is_index && std::any_of(axes.begin(), axes.end(), is_unit_axis);
        const std::optional<ElementRange> range =
            element_range(dtype, array.min, has_one_place ? array.min : array.max);
        const std::optional<std::vector<std::int64_t>> shape = array_shape(record, value, sizes);
        if (!shape || !range) {
            is_valid_ = false;
            return {};
        }
        double elements = 1;
        for (const std::int64_t side : *shape) elements *= static_cast<double>(side);
        elements_ += elements;
        return {{"framework", array.framework},
                {"dtype", dtype},
                {"shape", *shape},
                {"min", range->min},
                {"max", range->max},
                {"fill", chosen(record, value, ArrayForm::kFill).recipe},
                {"seed", value.items[ArrayForm::kSeed].integer()}};
    }

    bool is_valid_ = true;
    double elements_ = 0;
};

}  // namespace

AxisSizes axis_sizes(const Record& call, const Value& value, AxisSizes outer) {
    for (std::size_t i = 0; i < call.fields.size(); ++i) {
        const Field& field = call.fields[i];
        const auto [domain, item] = chosen_member(*field.domain, value.items[i]);
        std::vector<std::int64_t> sides;
        if (field.role == Field::Role::receiver) {
            outer = axis_sizes(std::get<Record>(domain->shape), *item, std::move(outer));
        } else if (field.role == Field::Role::axis && domain->as<List>() != nullptr) {
            flatten(*domain, *item, outer, sides);
            outer[field.name] = sides;
        } else if (item->items.empty() && flatten(*domain, *item, outer, sides) && !sides.empty()) {
            outer[field.name] = sides[0];
        }
    }
    for (const auto& [name, size] : std::get<CallForm>(call.form).integer_defaults) outer[name] = size;
    return outer;
}

std::optional<std::vector<std::int64_t>> array_shape(const Record& array, const Value& value, const AxisSizes& sizes) {
    std::vector<std::int64_t> shape;
    const bool is_whole =
        flatten(*array.fields[ArrayForm::kShape].domain, value.items[ArrayForm::kShape], sizes, shape);
    if (!is_whole || std::ranges::any_of(shape, [](std::int64_t side) { return side < 0; })) return std::nullopt;
    return shape;
}

std::optional<Json> make_recipe(const Domain& domain, const Value& value, const SizeLimit& elements) {
    RecipeWriter writer;
    Json recipe = writer.write(domain, value, Json::object());
    if (!writer.is_valid(elements.value)) return std::nullopt;
    return std::optional<Json>(std::in_place, std::move(recipe));
}

const Constant& chosen(const Record& record, const Value& value, std::size_t field) {
    return std::get<Choice>(record.fields[field].domain->shape).options[value.items[field].index()];
}

}  // namespace mlassay
