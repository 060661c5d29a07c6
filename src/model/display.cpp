#include "model/display.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "base/visit.h"
#include "model/dtype.h"
#include "model/recipe.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostItemsShown = 24;

std::string show(const Domain& domain, const Value& value, const AxisSizes& sizes);

std::string show_float(double real) {
    if (!std::isfinite(real)) return fmt::format("float(\"{}\")", name_of_special(real));
    const std::string text = fmt::to_string(real);
    return contains_any(text, {".", "e"}) ? text : text + ".0";
}

std::string show_items(const Domain& domain, const Value& value, const AxisSizes& sizes, bool as_pairs = false) {
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min(value.items.size(), kMostItemsShown); ++i) {
        const Domain& inner = item_domain(domain, value, i);
        const Value& item = value.items[i];
        shown.push_back(as_pairs ? show(item_domain(inner, item, 0), item.items[0], sizes) + ": " +
                                       show(item_domain(inner, item, 1), item.items[1], sizes)
                                 : show(inner, item, sizes));
    }
    if (shown.size() < value.items.size()) shown.push_back(fmt::format("... {} in all", value.items.size()));
    return fmt::format("{}", fmt::join(shown, ", "));
}

std::string show_tuple(const Domain& domain, const Value& value, const AxisSizes& sizes) {
    return "(" + show_items(domain, value, sizes) + (value.items.size() == 1 ? ",)" : ")");
}

std::string show_arguments(const Record& record, const Value& value, const AxisSizes& sizes) {
    const auto starred = std::ranges::find(record.fields, Field::Role::star, &Field::role);
    const auto positional =
        static_cast<std::size_t>(starred == record.fields.end() ? 0 : starred - record.fields.begin());
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
        const Field& field = record.fields[i];
        if (field.role == Field::Role::axis || field.role == Field::Role::receiver) continue;
        if (field.name == "*") {
            shown.push_back(show_items(*field.domain, value.items[i], sizes));
            continue;
        }
        std::string prefix = i < positional ? "" : field.name + "=";
        if (field.role != Field::Role::plain) prefix = field.role == Field::Role::star ? "*" : "**";
        shown.push_back(prefix + show(*field.domain, value.items[i], sizes));
    }
    return fmt::format("{}", fmt::join(shown, ", "));
}

std::string show_call(const CallForm& call, const Record& record, const Value& value, const AxisSizes& outer) {
    const AxisSizes sizes = axis_sizes(record, value, outer);
    std::string callee = call.name;
    if (!record.fields.empty() && record.fields[0].role == Field::Role::receiver) {
        const bool trains = record.fields.back().role == Field::Role::axis && member(sizes, "training") == 1;
        callee = show(*record.fields[0].domain, value.items[0], sizes) + (trains ? ".train()." : ".") + callee;
    }
    if (call.accessor == "fget") return callee;
    if (call.accessor == "fdel") return "del " + callee;
    if (call.accessor == "fset" && record.fields.size() > 1) {
        return callee + " = " + show(*record.fields[1].domain, value.items[1], sizes);
    }
    return callee + "(" + show_arguments(record, value, sizes) + ")";
}

std::string show_array(const ArrayForm& array, const Record& record, const Value& value, const AxisSizes& sizes) {
    const std::string dtype = chosen(record, value, ArrayForm::kDtype).recipe;
    const std::string fill = chosen(record, value, ArrayForm::kFill).recipe;
    const ElementRange range = element_range(dtype, array.min, array.max).value_or(ElementRange{});
    const auto shape = array_shape(record, value, sizes).value_or(std::vector<std::int64_t>{});
    std::string text = fmt::format("{}[{}]", dtype, fmt::join(shape, ", "));
    if (fill == "zeros") return fmt::format("{} filled with {}", text, std::clamp(0.0, range.min, range.max));
    if (fill == "lowest" || fill == "highest") {
        return fmt::format("{} filled with {}", text, fill == "lowest" ? range.min : range.max);
    }
    if (fill == "constant") return text + " filled with one value";
    if (fill == "edges") return text + " with zeros and extremes";
    return fill == "small" ? text + " of small values" : text;
}

std::string show_record(const Record& record, const Domain& domain, const Value& value, const AxisSizes& sizes) {
    return match(
        record.form, [&](const CallForm& call) { return show_call(call, record, value, sizes); },
        [&](const ArrayForm& array) { return show_array(array, record, value, sizes); },
        [&](const TupleForm& tuple) {
            return tuple.is_list ? "[" + show_items(domain, value, sizes) + "]" : show_tuple(domain, value, sizes);
        },
        [&](const MappingForm&) { return "dict(" + show_arguments(record, value, sizes) + ")"; },
        [&](const ObjectForm&) { return "dict(" + show_arguments(record, value, sizes) + ")"; },
        [&](const InstanceForm& instance) {
            return instance.class_name + "(" + show_arguments(record, value, sizes) + ")";
        },
        [&](const PictureForm& picture) {
            const std::string name = chosen(record, value, 0).recipe;
            return picture.form == "path" ? python_literal(name) : fmt::format("<{} as {}>", name, picture.form);
        },
        [&](const auto&) { return show_tuple(domain, value, sizes); });
}

std::string show(const Domain& domain, const Value& value, const AxisSizes& sizes) {
    return match(
        domain.shape, [&](const Ints&) { return std::to_string(value.integer()); },
        [&](const Floats&) { return show_float(value.real()); },
        [&](const Choice& choice) { return choice.options[value.index()].text; },
        [&](const Union&) { return show(item_domain(domain, value, 0), value.items[0], sizes); },
        [&](const List& list) {
            if (list.form == List::Form::tuple) return show_tuple(domain, value, sizes);
            if (list.form == List::Form::dict) return "{" + show_items(domain, value, sizes, true) + "}";
            return "[" + show_items(domain, value, sizes) + "]";
        },
        [&](const Record& record) { return show_record(record, domain, value, sizes); },
        [&](const auto&) { return python_literal(abbreviate(value.text(), 200)); });
}

}  // namespace

std::string display(const Domain& domain, const Value& value) { return show(domain, value, Json::object()); }

std::string python_literal(const Json& scalar) {
    if (scalar.is_null()) return "None";
    if (scalar.is_boolean()) return scalar == true ? "True" : "False";
    return scalar.is_number_float() ? show_float(scalar) : to_text(scalar);
}

}  // namespace mlassay
