#include "model/constraint.h"

#include <limits>
#include <map>

#include "base/text.h"
#include "base/visit.h"
#include "model/constraint_reader.h"
#include "model/display.h"

namespace mlassay {
namespace {

constexpr double kMostItems = 2e6;

using Reader = ConstraintReader;

/// How many items the smallest value has, so that a huge one is refused before it is built.
double least_items(const Domain& domain) {
    return match(
        domain.shape, [](const Union& options) { return least_items(*options.members[0]); },
        [](const List& list) {
            return 1 + (list.min == 0 ? 0 : static_cast<double>(list.min) * least_items(*list.element));
        },
        [](const Record& record) {
            double items = 1;
            for (const Field& field : record.fields) items += least_items(*field.domain);
            return items;
        },
        [](const auto&) { return 1.0; });
}

DomainPtr list_of(const Reader& reader, List list) {
    DomainPtr domain = make_domain(std::move(list));
    if (least_items(*domain) > kMostItems) reader.fail("its smallest value has over 2,000,000 items: use an array");
    return domain;
}

DomainPtr union_of(const Reader& reader, const Json& members) {
    if (members.empty()) reader.fail("it is empty, so there is no value: give at least one");
    if (std::ranges::none_of(members, is_constraint)) {
        Choice choice;
        for (const Json& option : members) choice.options.push_back(parse_constant(option));
        if (const std::optional<double> odds = reader.real("usual_odds")) {
            choice.is_option = true;
            choice.weights.assign(members.size(), 1);
            choice.weights[0] = *odds * static_cast<double>(std::max<std::size_t>(members.size() - 1, 1));
        }
        return make_domain(std::move(choice));
    }
    Union options{.is_option = reader.real("usual_odds").has_value()};
    for (const Json& option : members) options.members.push_back(reader.nested(option));
    options.last_is_rare = members.size() > 1 && reader.flag("rare");
    return make_domain(std::move(options));
}

DomainPtr only(const Json& value, const std::string& text) { return make_domain(Choice{{{value, text}}, {}}); }

/// Stands for a field that an answer leaves out.
DomainPtr absent() { return only({{"$absent", true}}, "absent"); }

/// A label of a named vocabulary, or of the complete list `labels`.
DomainPtr parse_words(const Reader& reader) {
    if (reader["labels"].is_null() && !reader.context().vocabulary) reader.fail("there are no vocabularies here");
    if (reader["labels"].is_null()) return make_domain(Words{reader.context().vocabulary(reader["vocabulary"])});
    std::vector<Vocabulary::Entry> entries;
    for (const Json& label : reader["labels"]) entries.push_back({label, ""});
    if (entries.empty()) reader.fail("there is no label: give at least one");
    return make_domain(Words{std::make_shared<Vocabulary>(std::move(entries), false, true)});
}

DomainPtr parse_objs(const Reader& reader) {
    if (!reader.context().generator) reader.fail("there are no generators here");
    return reader.context().generator(reader["generator"], reader.depth() + 1);
}

DomainPtr parse_ints(const Reader& reader) {
    constexpr std::int64_t kSpan = 1000;
    const std::int64_t max = reader.integer("max").value_or(0);
    const std::int64_t least = max < 0 ? std::max(max, std::numeric_limits<std::int64_t>::min() + kSpan) - kSpan : 0;
    return make_domain(reader.bounds("", least, kSpan));
}

DomainPtr parse_texts(const Reader& reader) {
    const auto [min, max] = reader.sizes("_len", 0, 20);
    return make_domain(Texts{min, max, reader.flag("visible"), reader.flag("multiline")});
}

DomainPtr parse_tuples(const Reader& reader) {
    Record tuple{{}, TupleForm{reader.flag("is_list")}};
    for (const Json& field : reader["members"]) tuple.fields.push_back({"", reader.nested(field)});
    return make_domain(std::move(tuple));
}

DomainPtr parse_lists(const Reader& reader) {
    const auto [min, max] = reader.sizes("_len", 0, 5);
    return list_of(reader, {reader.nested_constraint("element"), min, max, List::Form::list, reader.flag("keyed")});
}

DomainPtr parse_int_lists(const Reader& reader) {
    const auto [min, max] = reader.sizes("_len", 1, 2);
    return list_of(reader, {make_domain(reader.bounds("", 1, 5)), min, max});
}

DomainPtr parse_np_shapes(const Reader& reader) {
    const auto [min, max] = reader.sizes("_dims", 1, 2);
    const Ints sides = reader.bounds("_side", 1, 5);
    if (sides.min < 0) reader.fail("min_side={} is negative: use 0 or more", sides.min);
    return list_of(reader, {make_domain(sides), min, max, List::Form::tuple});
}

bool is_hashable(const Domain& domain) {
    return match(
        domain.shape, [](const List& list) { return list.form == List::Form::tuple && is_hashable(*list.element); },
        [](const Union& options) {
            return std::ranges::all_of(options.members, [](const DomainPtr& option) { return is_hashable(*option); });
        },
        [](const Record& record) {
            if (!std::holds_alternative<TupleForm>(record.form)) return !std::holds_alternative<ArrayForm>(record.form);
            return std::ranges::all_of(record.fields, [](const Field& field) { return is_hashable(*field.domain); });
        },
        [](const auto&) { return true; });
}

DomainPtr parse_dicts(const Reader& reader) {
    constexpr std::size_t kManyKeys = 1000;
    auto [min, max] = reader.sizes("_size", 0, 5);
    const DomainPtr keys = reader.nested_constraint("keys");
    if (!is_hashable(*keys)) reader.fail("lists, dictionaries and arrays can't be keys: use `tuples`");
    const std::size_t wanted = std::max(min, std::min(max, kManyKeys));
    const std::size_t count = first_values(*keys, wanted).size();
    if (count < min) reader.fail("min_size={} needs more keys than the {} there can be: lower it", min, count);
    const DomainPtr entry = make_domain(Record{{{"", keys}, {"", reader.nested_constraint("values")}}, TupleForm{}});
    return list_of(reader, {entry, min, count < wanted ? count : max, List::Form::dict, true});
}

DomainPtr parse_images(const Reader& reader) {
    const std::string form = reader["form"].is_string() ? reader["form"].get<std::string>() : "";
    if (!is_one_of(form, {"path", "bytes", "pil", "array", "pathlib", "file"})) {
        reader.fail(R"(form must be "path", "bytes", "pil" or "array")");
    }
    return make_domain(Record{{{"", union_of(reader, picture_names())}}, PictureForm{form}});
}

DomainPtr parse_audio(const Reader& reader) {
    const std::string form = reader["form"].is_string() ? reader["form"].get<std::string>() : "";
    if (!is_one_of(form, {"path", "bytes", "array", "pathlib", "file"}))
        reader.fail(R"(form must be "path", "bytes" or "array")");
    return make_domain(Record{{{"", union_of(reader, sound_names())}}, PictureForm{form}});
}

DomainPtr parse_text_files(const Reader& reader) {
    return make_domain(Record{{{"", union_of(reader, text_file_names())}}, PictureForm{reader["form"]}});
}

/// The multiples of 0.1 within whole bounds around 0, as 32-bit floats. With `zero_share`, small ones are likelier.
DomainPtr parse_tenths(const Reader& reader) {
    const Ints bounds = reader.bounds("", 0, 1);
    constexpr std::int64_t kFarthest = 1000;
    if (bounds.min < -kFarthest || bounds.max > kFarthest)
        reader.fail("its bounds must lie within {} of 0: use `floats`", kFarthest);
    Choice grid;
    for (std::int64_t size = 0; size <= 10 * std::max(bounds.max, -bounds.min); ++size) {
        for (const std::int64_t tenths : {size, -size}) {
            const double real = static_cast<double>(tenths) / 10;
            if (tenths >= 10 * bounds.min && tenths <= 10 * bounds.max)
                grid.options.push_back({round_to_width(real, 32), python_literal(real)});
            if (size == 0) break;
        }
    }
    if (const std::optional<double> share = reader.real("zero_share")) {
        double others = 0;
        grid.weights.push_back(0);
        while (grid.weights.size() < grid.options.size())
            others += grid.weights.emplace_back(1 / static_cast<double>(grid.weights.size() + 2));
        grid.weights[0] = others * *share / (1 - *share);
    }
    return make_domain(std::move(grid));
}

std::vector<Field> named_fields(const Reader& reader, const std::string& name) {
    std::vector<Field> fields;
    for (const auto& [key, field] : reader[name].items()) fields.push_back({key, reader.nested(field)});
    return fields;
}

/// Its fields are pairs, because their order matters and a TOML table has none.
DomainPtr parse_object(const Reader& reader) {
    Record object{{}, ObjectForm{}};
    for (const Json& pair : reader["fields"]) object.fields.push_back({pair.at(0), reader.nested(pair.at(1))});
    return make_domain(std::move(object));
}

DomainPtr parse_instance(const Reader& reader) {
    const std::string name = reader["class"];
    return make_domain(
        Record{named_fields(reader, "arguments"), InstanceForm{before_last_part(name), last_part(name)}});
}

DomainPtr parse_frames(const Reader& reader) {
    Record row;
    Record labels{{}, TupleForm{true}};
    for (const Json& column : reader["columns"]) {
        labels.fields.push_back({"", reader.nested(column.at(0))});
        row.fields.push_back(
            {column.at(0).is_string() ? column.at(0).get<std::string>() : "", reader.nested(column.at(1))});
    }
    const auto [min, max] = reader.sizes("_rows", 1, 5);
    const DomainPtr rows = list_of(reader, {make_domain(std::move(row)), min, max});
    return make_domain(
        Record{{{"data", rows}, {"columns", make_domain(std::move(labels))}}, InstanceForm{"pandas", "DataFrame"}});
}

const std::map<std::string, DomainPtr (*)(const Reader&)>& parsers() {
    static const std::map<std::string, DomainPtr (*)(const Reader&)> table{
        {"froms", [](const Reader& reader) { return union_of(reader, reader["elements"]); }},
        {"anys", [](const Reader& reader) { return union_of(reader, reader["members"]); }},
        {"bools", [](const Reader& reader) { return union_of(reader, {false, true}); }},
        {"ints", parse_ints},
        {"floats", parse_float_constraint},
        {"texts", parse_texts},
        {"tuples", parse_tuples},
        {"lists", parse_lists},
        {"int_lists", parse_int_lists},
        {"dicts", parse_dicts},
        {"np_shapes", parse_np_shapes},
        {"np_arrays", parse_array_constraint},
        {"tensors", parse_array_constraint},
        {"frames", parse_frames},
        {"images", parse_images},
        {"audio", parse_audio},
        {"text_files", parse_text_files},
        {"tenths", parse_tenths},
        {"enum",
         [](const Reader& reader) { return union_of(reader, split_words(reader["names"].get<std::string>())); }},
        {"objs", parse_objs},
        {"words", parse_words},
        {"null", [](const Reader&) { return only(nullptr, "None"); }},
        {"fixed", [](const Reader& reader) { return only(reader["value"], to_text(reader["value"])); }},
        {"absent", [](const Reader&) { return absent(); }},
        {"optional",
         [](const Reader& reader) { return make_domain(Union{{reader.nested(reader["element"]), absent()}}); }},
        {"made_up",
         [](const Reader& reader) { return make_domain(Choice{{{{{"made_up", reader["name"]}}, "<made up>"}}, {}}); }},
        {"built", [](const Reader& reader) { return only(reader["recipe"], reader["text"]); }},
        {"mapping",
         [](const Reader& reader) { return make_domain(Record{named_fields(reader, "arguments"), MappingForm{}}); }},
        {"object", parse_object},
        {"instance", parse_instance},
    };
    return table;
}

}  // namespace

DomainPtr parse_constraint(const Json& constraint, const Place& around, ConstraintContext& context, int depth) {
    if (!is_constraint(constraint)) return make_domain(Choice{{parse_constant(constraint)}, {}});
    const Reader reader(constraint, around, context, depth);
    if (reader.kind() == "mistake") throw AnnotationError(place_of(constraint, around), reader["message"]);
    if (depth >= context.deepest.value)
        reader.fail("constraints are nested deeper than {}: use a generator", context.deepest.text());
    if (reader["warning"].is_string()) reader.warn(reader["warning"]);
    const auto parser = parsers().find(reader.kind());
    if (parser == parsers().end()) reader.fail("there is no such constraint");
    return parser->second(reader);
}

bool is_constraint(const Json& description) {
    return description.is_object() && member(description, "kind") != "constant";
}

Constant parse_constant(const Json& description) {
    if (!description.is_object()) return {description, python_literal(description)};
    return {{{"constant", description.at("number")}}, description.at("text")};
}

Place place_of(const Json& description, const Place& otherwise) {
    return description.contains("file") ? Place{description.at("file"), description.at("line")} : otherwise;
}

std::vector<std::string> picture_names() { return {"photo.jpg", "portrait.jpg", "thumbnail.png"}; }
std::vector<std::string> sound_names() { return {"speech.wav", "word.wav"}; }
std::vector<std::string> text_file_names() { return {"review.txt", "note.txt"}; }

}  // namespace mlassay
