#include "model/stored_case.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "base/visit.h"

namespace mlassay {
namespace {

std::string key_of(const Record& record, std::size_t index) {
    const Field& field = record.fields[index];
    if (field.name.empty()) return std::to_string(index);
    return field.role == Field::Role::axis ? "axis " + field.name : field.name;
}

/// They have no values, and may be all that tells two members of a union apart.
std::string named_sides_of(const Domain& domain) {
    const auto* record = domain.as<Record>();
    if (record == nullptr) return "";
    if (const auto* side = std::get_if<AxisForm>(&record->form)) return side->expression + ";";
    std::string sides;
    for (const Field& field : record->fields) sides += named_sides_of(*field.domain);
    return sides;
}

Json store(const Domain& domain, const Value& value) {
    return match(
        domain.shape, [&](const Ints&) { return Json(value.integer()); },
        [&](const Floats&) {
            return std::isfinite(value.real()) ? Json(value.real()) : Json{{"float", name_of_special(value.real())}};
        },
        [&](const Choice& choice) {
            return Json{{"option", choice.options[value.index()].text}, {"index", value.index()}};
        },
        [&](const Union&) {
            const Domain& chosen = item_domain(domain, value, 0);
            Json stored{{"member", store(chosen, value.items[0])}, {"index", value.index()}};
            if (const std::string sides = named_sides_of(chosen); !sides.empty()) stored["sides"] = sides;
            return stored;
        },
        [&](const List& list) {
            Json items = Json::array();
            for (const Value& item : value.items) items.push_back(store(*list.element, item));
            return items;
        },
        [&](const Record& record) {
            Json fields = Json::object();
            for (std::size_t i = 0; i < record.fields.size(); ++i) {
                fields[key_of(record, i)] = store(*record.fields[i].domain, value.items[i]);
            }
            return Json{{"fields", std::move(fields)}};
        },
        [&](const auto&) { return Json(value.text()); });
}

using Restored = std::optional<Value>;

Restored restore(const Domain& domain, const Json& stored);

/// Tries the stored index first, since two options may read alike, and then the others.
template <typename Attempt>
Restored restore_indexed(const Json& stored, std::size_t count, Attempt attempt) {
    const std::size_t first = member(stored, "index").is_number_unsigned() ? stored.at("index").get<std::size_t>() : 0;
    for (std::size_t step = 0; step < count; ++step) {
        if (Restored value = attempt((first + step) % count)) return value;
    }
    return std::nullopt;
}

Restored restore_union(const Union& options, const Json& wrapped, const Json& stored) {
    const auto restored = [&](bool needs_same_sides) {
        return restore_indexed(wrapped, options.members.size(), [&](std::size_t i) {
            if (needs_same_sides && member(wrapped, "sides") != named_sides_of(*options.members[i])) return Restored();
            const Restored item = restore(*options.members[i], stored);
            return item ? Restored(indexed(i, {*item})) : std::nullopt;
        });
    };
    const Restored same = wrapped.contains("sides") ? restored(true) : std::nullopt;
    return same ? same : restored(false);
}

Restored restore_record(const Record& record, const Json& stored) {
    if (!member(stored, "fields").is_object()) return std::nullopt;
    Value value;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
        const Json& field = member(stored.at("fields"), key_of(record, i));
        Restored item = field.is_null() ? simplest(*record.fields[i].domain) : restore(*record.fields[i].domain, field);
        if (!item) return std::nullopt;
        value.items.push_back(std::move(*item));
    }
    return value;
}

Restored restore_list(const List& list, const Json& stored) {
    if (!stored.is_array()) return std::nullopt;
    Value value;
    for (const Json& element : stored) {
        Restored item = restore(*list.element, element);
        if (!item) return std::nullopt;
        value.items.push_back(std::move(*item));
    }
    return value;
}

Restored restore_atom(const Json& stored) {
    if (stored.is_number_integer()) return Value{stored.get<std::int64_t>(), {}};
    if (stored.is_number_float()) return Value{stored.get<double>(), {}};
    if (stored.is_string()) return Value{stored.get<std::string>(), {}};
    const Json& special = member(stored, "float");
    if (special == "nan" || special == "inf" || special == "-inf")
        return Value{std::stod(special.get<std::string>()), {}};
    return std::nullopt;
}

Restored restore(const Domain& domain, const Json& wrapped) {
    const Json& stored = wrapped.contains("member") ? wrapped.at("member") : wrapped;
    const Restored value = match(
        domain.shape,
        [&](const Choice& choice) {
            return restore_indexed(stored, choice.options.size(), [&](std::size_t i) {
                return member(stored, "option") == choice.options[i].text ? Restored(indexed(i)) : std::nullopt;
            });
        },
        [&](const Union& options) { return restore_union(options, wrapped, stored); },
        [&](const List& list) { return restore_list(list, stored); },
        [&](const Record& record) { return restore_record(record, stored); },
        [&](const auto&) { return restore_atom(stored); });
    return value && contains(domain, *value) ? value : std::nullopt;
}

}  // namespace

Json store_case(const Case& whole) {
    Json answers = Json::array();
    for (std::size_t i = 1; i < whole.inputs.size(); ++i) {
        const Input& answer = whole.inputs[i];
        answers.push_back({{"call", answer.call}, {"value", store(*answer.domain, answer.value)}});
    }
    Json stored{{"arguments", store(*whole.arguments().domain, whole.arguments().value)},
                {"answers", std::move(answers)},
                {"seed", whole.seed}};
    if (!whole.check.empty()) stored["check"] = whole.check;
    return stored;
}

std::optional<Case> restore_case(const Json& stored, const DomainPtr& arguments,
                                 const std::function<DomainPtr(const std::string& call)>& answer_domain) {
    if (!member(stored, "seed").is_number_integer()) return std::nullopt;
    Case whole{{}, stored.at("seed"), text_member(stored, "check")};
    const auto add = [&](const std::string& call, const DomainPtr& domain, const Json& json) {
        Restored value = domain ? restore(*domain, json) : std::nullopt;
        if (value) whole.inputs.push_back({call, domain, std::move(*value)});
        return value.has_value();
    };
    if (!add("", arguments, member(stored, "arguments"))) return std::nullopt;
    for (const Json& answer : member(stored, "answers")) {
        const Json& call = member(answer, "call");
        if (!call.is_string() || !add(call, answer_domain(call), member(answer, "value"))) return std::nullopt;
    }
    return whole;
}

}  // namespace mlassay
