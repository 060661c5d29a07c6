#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/json.h"
#include "model/value.h"
#include "model/vocabulary.h"

namespace mlassay {

struct Domain;
using DomainPtr = std::shared_ptr<const Domain>;

/// The atom is the integer.
struct Ints {
    std::int64_t min = 0;
    std::int64_t max = 0;
    bool is_seed = false;  // it has no boundaries, and neighbours have nothing in common
};

/// The atom is the float. The bounds are finite and included.
struct Floats {
    double min = 0;
    double max = 0;
    int width = 64;
    std::vector<double> specials;  // NaN and infinities, where allowed
};

/// The atom is the text. Lengths count characters.
struct Texts {
    std::size_t min = 0;
    std::size_t max = 0;
    bool visible = false;    // no control characters
    bool multiline = false;  // line breaks are allowed all the same
};

/// The atom is the word.
struct Words {
    std::shared_ptr<const Vocabulary> vocabulary;
};

struct Constant {
    Json recipe;  // a JSON scalar, or the number under which the runner keeps the value
    std::string text;
};

/// The atom is the option's index.
struct Choice {
    std::vector<Constant> options;
    std::vector<double> weights;  // only for the tool's own choices: annotations never say what is likely
    bool is_option = false;       // the first is what a network is known to work with, and the others are changes
};

/// The atom is the member's index, and the one item is its value.
struct Union {
    std::vector<DomainPtr> members;
    bool last_is_rare = false;  // it is a parameter's default or a service's failure, and deserves few cases
    bool is_option = false;     // as in `Choice`
};

/// The items are the elements.
struct List {
    enum class Form : std::uint8_t { list, tuple, dict };

    DomainPtr element;
    std::size_t min = 0;
    std::size_t max = 0;
    Form form = Form::list;
    bool keyed = false;  // the elements are records, no two of which agree in their first field
};

struct Field {
    enum class Role : std::uint8_t { plain, star, stars, axis, receiver };
    enum class Source : std::uint8_t { declared, media, guessed, stubbed, observed };

    std::string name;
    DomainPtr domain;
    Role role = Role::plain;
    Source source = Source::declared;
};

struct TupleForm {
    bool is_list = false;
};

/// A dictionary, whose keys are the fields' names.
struct MappingForm {};

/// A JSON object in a service's answer.
struct ObjectForm {};

/// A call of the target, of its constructor, or of a generator.
struct CallForm {
    int callee = 0;  // the runner's number for it
    std::string name;
    std::string accessor;  // of a property: "fget", "fset" or "fdel"
    bool checked = true;   // whether its preconditions apply
    std::map<std::string, std::int64_t> integer_defaults;
};

/// An object, with the fields as keyword arguments. `*` has those by position, and `.name` is set afterwards.
struct InstanceForm {
    std::string module;
    std::string class_name;
};

struct ArrayForm {
    enum FieldIndex : std::uint8_t { kDtype, kShape, kFill, kSeed };

    std::string framework;
    std::optional<double> min;
    std::optional<double> max;
    bool is_index = false;  // nothing says what it points into, so its elements stay below every named axis
};

/// A side of an array, worked out from named axes. It has no fields.
struct AxisForm {
    std::string expression;
};

/// The one field is the name of a placeholder file: a picture, a sound or a text.
struct PictureForm {
    std::string form;
};

/// The items are the fields' values. The form says what is made of them, and the search needs none of it.
struct Record {
    std::vector<Field> fields;
    std::variant<TupleForm, MappingForm, ObjectForm, CallForm, InstanceForm, ArrayForm, AxisForm, PictureForm> form;
};

/// A set of values, never empty.
struct Domain {
    std::variant<Ints, Floats, Texts, Words, Choice, Union, List, Record> shape;

    template <typename Shape>
    [[nodiscard]] const Shape* as() const {
        return std::get_if<Shape>(&shape);
    }
};

template <typename Shape>
DomainPtr make_domain(Shape shape) {
    return std::make_shared<const Domain>(Domain{std::move(shape)});
}

/// The domain of `value.items[index]`.
const Domain& item_domain(const Domain& domain, const Value& value, std::size_t index);

bool contains(const Domain& domain, const Value& value);

/// Up to `most` different values, the simplest first. Fewer means that there are no more.
std::vector<Value> first_values(const Domain& domain, std::size_t most);

Value simplest(const Domain& domain);

/// The nearest float that `width` bits can hold.
double round_to_width(double real, int width);

}  // namespace mlassay
