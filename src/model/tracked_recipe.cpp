#include "model/tracked_recipe.h"

#include "model/condition.h"

namespace mlassay {
namespace {

// Conditions on the first elements of a long list stand for those on the rest.
constexpr std::size_t kMostElements = 32;

using Path = std::vector<std::size_t>;

void mark(const Domain& domain, const Value& value, Json& recipe, Path& path);

void mark_item(const Domain& domain, const Value& value, std::size_t index, Json& recipe, Path& path) {
    path.push_back(index);
    mark(item_domain(domain, value, index), value.items[index], recipe, path);
    path.pop_back();
}

void mark_items(const Domain& domain, const Value& value, Json& recipes, Path& path) {
    for (std::size_t i = 0; i < std::min(value.items.size(), kMostElements); ++i)
        mark_item(domain, value, i, recipes[i], path);
}

void mark_call(const Domain& domain, const Value& value, Json& call, Path& path) {
    const std::vector<Field>& fields = std::get<Record>(domain.shape).fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].role == Field::Role::receiver) {
            Json receiver{{"call", std::move(call["receiver"])}};
            mark_item(domain, value, i, receiver, path);
            call["receiver"] = std::move(receiver["call"]);
        } else if (fields[i].role == Field::Role::axis) {
            mark_item(domain, value, i, call["axes"][fields[i].name], path);
        } else {
            mark_item(domain, value, i, call["arguments"][fields[i].name], path);
        }
    }
}

void mark(const Domain& domain, const Value& value, Json& recipe, Path& path) {
    if (domain.as<Union>() != nullptr) {
        mark_item(domain, value, 0, recipe, path);
        return;
    }
    if (const auto* record = domain.as<Record>()) {
        if (std::holds_alternative<CallForm>(record->form)) mark_call(domain, value, recipe["call"], path);
        // A dictionary's entry is a bare pair.
        if (std::holds_alternative<TupleForm>(record->form))
            mark_items(domain, value, recipe.is_array() ? recipe : recipe["tuple"], path);
        return;
    }
    if (domain.as<List>() != nullptr) {
        mark_items(domain, value, recipe.is_array() ? recipe : recipe.begin().value(), path);
    } else if (const auto* choice = domain.as<Choice>();
               recipe.is_object() || (choice != nullptr && choice->options.size() == 1)) {
        return;
    }
    recipe = Json{{"tracked", {{"input", input_name(path)}, {"value", std::move(recipe)}}}};
}

}  // namespace

Json with_tracking(const Domain& arguments, const Value& value, Json recipe) {
    Path path{0};
    if (arguments.as<Record>() != nullptr) mark(arguments, value, recipe, path);
    return recipe;
}

}  // namespace mlassay
