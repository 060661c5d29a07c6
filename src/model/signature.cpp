#include "model/signature.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/text.h"
#include "model/constraint.h"
#include "model/recipe.h"

namespace mlassay {
namespace {

constexpr Ints kDefaultAxis{1, 8};

bool is_always_integer(const Domain& domain) {
    if (const auto* choice = domain.as<Choice>()) {
        return std::ranges::all_of(choice->options,
                                   [](const Constant& option) { return option.recipe.is_number_integer(); });
    }
    if (const auto* options = domain.as<Union>()) {
        return std::ranges::all_of(options->members,
                                   [](const DomainPtr& option) { return is_always_integer(*option); });
    }
    return domain.as<Ints>() != nullptr;
}

/// The parameters that are integers in every call, and so can name an axis.
std::set<std::string> integer_names(const Domain& calls) {
    if (const auto* examples = calls.as<Union>()) {
        std::set<std::string> common = integer_names(*examples->members[0]);
        for (const DomainPtr& example : examples->members) {
            const std::set<std::string> names = integer_names(*example);
            std::erase_if(common, [&](const std::string& name) { return !names.contains(name); });
        }
        return common;
    }
    const auto& call = std::get<Record>(calls.shape);
    std::set<std::string> names;
    for (const auto& [name, size] : std::get<CallForm>(call.form).integer_defaults) names.insert(name);
    for (const Field& field : call.fields) {
        if (field.role == Field::Role::receiver) names.merge(integer_names(*field.domain));
        if (is_always_integer(*field.domain)) names.insert(field.name);
    }
    return names;
}

/// Whether some value of the domain can't be unpacked with this many stars.
bool defies_stars(const Domain& domain, int stars) {
    if (const auto* options = domain.as<Union>()) {
        return std::ranges::any_of(options->members,
                                   [&](const DomainPtr& option) { return defies_stars(*option, stars); });
    }
    if (const auto* choice = domain.as<Choice>()) {
        return std::ranges::any_of(choice->options, [](const Constant& option) { return !option.recipe.is_object(); });
    }
    if (const auto* list = domain.as<List>()) {
        if (list->form != List::Form::dict) return stars == 2;
        const Domain& keys = *std::get<Record>(list->element->shape).fields[0].domain;
        return stars == 1 || !make_recipe(keys, simplest(keys)).value_or(Json()).is_string();
    }
    const auto* record = domain.as<Record>();
    return record == nullptr || (stars == 2 && !std::holds_alternative<CallForm>(record->form));
}

Field::Role role_of(const Json& parameter) {
    if (member(parameter, "stars") == 1) return Field::Role::star;
    return member(parameter, "stars") == 2 ? Field::Role::stars : Field::Role::plain;
}

const Json& parameter_named(const Json& callee, const std::string& name) {
    static const Json none;
    const Json& parameters = callee.at("parameters");
    const auto found = std::ranges::find_if(parameters, [&](const Json& one) { return one.at("name") == name; });
    return found == parameters.end() ? none : *found;
}

std::vector<std::string> parameter_names(const Json& callee) {
    std::vector<std::string> names;
    for (const Json& parameter : callee.at("parameters")) names.push_back(parameter.at("name"));
    return names;
}

std::string choices_for(const std::string& wrong, const std::vector<std::string>& right) {
    const std::string guess = nearest(wrong, right);
    if (!guess.empty()) return fmt::format("did you mean `{}`?", guess);
    return right.empty() ? "remove it" : fmt::format("use one of `{}`", fmt::join(right, "`, `"));
}

class SignatureReader {
public:
    SignatureReader(const Json& callees, const Target& target, const SizeLimits& limits)
        : callees_(callees), target_(target), most_elements_(limits.elements) {
        context_.deepest = limits.depth;
        context_.generator = [this](int callee, int depth) { return read_generator(callee, depth); };
    }

    Signature read() {
        const Json& callee = callees_.at(0);
        Record call = read_call(0, target_.inferred, 0);
        if (!callee.at("receiver").is_null()) {
            signature_.runs_code = true;
            const Field receiver{"self", read_receiver(callee.at("receiver")), Field::Role::receiver};
            call.fields.insert(call.fields.begin(), receiver);
        }
        const std::set<std::string> integers = integer_names(Domain{call});
        add_axes(call, integers);
        add_mode(call, callee);
        for (const int number : checked_callees_) check_condition_names(callee_at(number), integers);
        read_target_annotations(callee);
        signature_.domain = make_domain(std::move(call));
        signature_.warnings = std::move(context_.warnings);
        if (!make_recipe(*signature_.domain, simplest(*signature_.domain), most_elements_) && !has_derived_axes()) {
            throw AnnotationError(place_of(callee), fmt::format("even the smallest case is over {}: lower the shapes",
                                                                most_elements_.text()));
        }
        return std::move(signature_);
    }

private:
    [[nodiscard]] const Json& callee_at(int number) const { return callees_.at(static_cast<std::size_t>(number)); }

    DomainPtr read_generator(int callee, int depth) {
        if (has(open_callees_, callee)) {
            throw AnnotationError(place_of(callee_at(callee)), "this generator needs its own result: break the cycle");
        }
        signature_.runs_code = true;
        return make_domain(read_call(callee, {}, depth));
    }

    DomainPtr read_receiver(int number) {
        const Json& callee = callee_at(number);
        Union examples;
        for (const Json& annotation : callee.at("annotations")) {
            if (annotation.at("kind") == "mistake")
                throw AnnotationError(place_of(annotation), annotation.at("message"));
            for (const Json& example : member(annotation, "examples")) {
                std::vector<Field> fields;
                for (const Json& pair : example) {
                    const DomainPtr value = parse_constraint(pair.at(1), {}, context_);
                    fields.push_back({pair.at(0), value, role_of(parameter_named(callee, pair.at(0)))});
                }
                examples.members.push_back(make_domain(as_call(number, std::move(fields), false)));
            }
        }
        if (examples.members.empty()) return make_domain(read_call(number, target_.inferred_for_constructor, 0));
        return make_domain(std::move(examples));
    }

    Record read_call(int number, const Inferences& inferred, int depth) {
        const Json& callee = callee_at(number);
        const std::size_t earlier_axes = context_.axes.size();
        open_callees_.push_back(number);
        checked_callees_.insert(number);
        std::vector<Field> constrained = read_constraints(callee, depth);
        std::vector<Field> fields;
        for (const Json& parameter : callee.at("parameters")) {
            const std::string name = parameter.at("name");
            const auto declared = std::ranges::find(constrained, name, &Field::name);
            if (declared != constrained.end()) {
                fields.push_back(*declared);
                constrained.erase(declared);
            } else if (const auto found = inferred.find(name); found != inferred.end()) {
                const DomainPtr domain = parse_constraint(found->second.constraint, {}, context_);
                fields.push_back({name, domain, role_of(parameter), found->second.source});
                signature_.has_guesses |= found->second.source == Field::Source::guessed;
            } else if (parameter.at("stars") == 0 && !parameter.contains("default")) {
                reject_unconstrained(number, name);
            }
        }
        fields.insert(fields.end(), constrained.begin(), constrained.end());  // for `**kwargs`
        open_callees_.pop_back();

        Record call = as_call(number, std::move(fields), true);
        const std::set<std::string> integers = integer_names(Domain{call});
        for (std::size_t i = earlier_axes; i < context_.axes.size(); ++i) {
            std::erase_if(context_.axes[i].names, [&](const std::string& name) { return integers.contains(name); });
        }
        return call;
    }

    [[noreturn]] void reject_unconstrained(int number, const std::string& parameter) const {
        const Json& callee = callee_at(number);
        if (number == 0) throw Untestable(missing_annotation_advice(parameter));
        if (callees_.at(0).at("receiver") == number)
            throw Untestable(missing_annotation_advice(parameter, callee.at("name")));
        throw AnnotationError(place_of(callee), fmt::format("in the generator `{}`, {}", text_member(callee, "name"),
                                                            missing_annotation_advice(parameter)));
    }

    [[nodiscard]] Record as_call(int number, std::vector<Field> fields, bool checked) const {
        const Json& callee = callee_at(number);
        CallForm form{number, callee.at("name"), callee.at("accessor"), checked, {}};
        for (const Json& parameter : callee.at("parameters")) {
            const bool is_given =
                std::ranges::find(fields, text_member(parameter, "name"), &Field::name) != fields.end();
            if (!is_given && member(parameter, "default").is_number_integer()) {
                form.integer_defaults[parameter.at("name")] = parameter.at("default");
            }
        }
        return {std::move(fields), std::move(form)};
    }

    std::vector<Field> read_constraints(const Json& callee, int depth) {
        std::vector<Field> fields;
        for (const Json& annotation : callee.at("annotations")) {
            const Place place = place_of(annotation);
            if (annotation.at("kind") == "mistake") throw AnnotationError(place, annotation.at("message"));
            for (const Json& pair : member(annotation, "constraints")) {
                const std::string name = pair.at(0);
                if (annotation.at("kind") == "dims") {
                    read_axis_bounds(name, pair.at(1), place);
                    continue;
                }
                const bool is_annotest = annotation.at("annotest");
                if (!accepts(callee, name, place, is_annotest)) continue;
                if (std::erase_if(fields, [&](const Field& field) { return field.name == name; }) > 0 && !is_annotest) {
                    throw AnnotationError(
                        place, fmt::format("`{}` is constrained twice: keep one, or join them with `anys`", name));
                }
                fields.push_back(
                    read_field(name, parameter_named(callee, name), pair.at(1), place, is_annotest, depth));
            }
        }
        return fields;
    }

    bool accepts(const Json& callee, const std::string& name, const Place& place, bool is_annotest) {
        if (!parameter_named(callee, name).is_null()) return true;
        const bool takes_keywords =
            std::ranges::any_of(callee.at("parameters"), [](const Json& one) { return one.at("stars") == 2; });
        if (takes_keywords && !is_annotest) return true;
        const std::string message = fmt::format("`{}` has no parameter `{}`: {}", text_member(callee, "name"), name,
                                                choices_for(name, parameter_names(callee)));
        if (!is_annotest) throw AnnotationError(place, message);
        context_.warnings.push_back({place, message, Severity::warning});
        return false;
    }

    Field read_field(const std::string& name, const Json& parameter, const Json& constraint, const Place& place,
                     bool is_annotest, int depth) {
        if (!is_constraint(constraint)) {
            throw AnnotationError(place,
                                  fmt::format("`{0}` needs a constraint, not {1}: write one such as `ints(1, 8)`, "
                                              "or `froms([{1}])` for that one value",
                                              name, parse_constant(constraint).text));
        }
        DomainPtr domain = parse_constraint(constraint, place, context_, depth);
        const int stars = member_or(parameter, "stars", 0);
        if (stars > 0 && defies_stars(*domain, stars)) {
            throw AnnotationError(place, stars == 1 ? fmt::format("`*{}` needs `lists` or `tuples`", name)
                                                    : fmt::format("`**{}` needs `dicts` with texts as keys", name));
        }
        if (is_annotest && parameter.contains("default") && constraint.at("kind") != "objs") {
            domain = make_domain(Union{{domain, parse_constraint(parameter.at("default"), place, context_)}, true});
        }
        return {name, domain, role_of(parameter)};
    }

    void read_axis_bounds(const std::string& name, const Json& constraint, const Place& place) {
        const DomainPtr sizes = parse_constraint(constraint, place, context_);
        if (!is_always_integer(*sizes) || (sizes->as<Ints>() != nullptr && sizes->as<Ints>()->min < 0)) {
            throw AnnotationError(place,
                                  fmt::format("the axis `{}` needs sizes of 0 or more, such as `ints(1, 8)`", name));
        }
        axis_bounds_.emplace(name, sizes);
    }

    void add_axes(Record& call, const std::set<std::string>& integers) {
        std::map<std::string, bool> is_variadic;
        for (const AxisTerm& term : context_.axes) {
            for (const std::string& name : term.names) {
                const auto [known, is_new] = is_variadic.emplace(name, term.variadic);
                if (known->second != term.variadic) {
                    throw AnnotationError(place_of(callees_.at(0)),
                                          fmt::format("`{0}` is both one axis and `*{0}`: rename one of them", name));
                }
                if (!is_new || integers.contains(name)) continue;
                DomainPtr sizes = axis_bounds_.contains(name) ? axis_bounds_.at(name) : make_domain(kDefaultAxis);
                if (term.variadic) sizes = make_domain(List{sizes, 0, 2, List::Form::tuple});
                call.fields.push_back({name, sizes, Field::Role::axis});
                axis_names_.push_back(name);
            }
        }
    }

    /// A layer is called in evaluation and in training mode. Conditions see the mode as they see an axis.
    void add_mode(Record& call, const Json& callee) {
        const Json& modes = member(callee, "training");
        if (modes.is_null() || std::ranges::find(call.fields, "training", &Field::name) != call.fields.end()) return;
        call.fields.push_back({"training", make_domain(Ints{modes.at(0), modes.at(1)}), Field::Role::axis});
        axis_names_.emplace_back("training");
    }

    [[nodiscard]] bool has_derived_axes() const {
        return std::ranges::any_of(context_.axes,
                                   [](const AxisTerm& term) { return contains_any(term.expression, {"-", "/"}); });
    }

    void check_condition_names(const Json& callee, const std::set<std::string>& integers) const {
        for (const Json& annotation : callee.at("annotations")) {
            std::vector<std::string> known = parameter_names(callee);
            known.insert(known.end(), axis_names_.begin(), axis_names_.end());
            known.insert(known.end(), integers.begin(), integers.end());
            for (const Json& other : callee.at("annotations")) {
                if (other.at("kind") != "args" || other.at("annotest")) continue;
                for (const Json& pair : other.at("constraints")) known.push_back(pair.at(0));
            }
            if (!callee.at("receiver").is_null()) known.emplace_back("self");
            if (annotation.at("kind") == "ensure") known.emplace_back("result");
            std::ranges::sort(known);
            known.erase(std::ranges::unique(known).begin(), known.end());
            for (const Json& need : member(annotation, "needs")) {
                if (has(known, need.get<std::string>())) continue;
                throw AnnotationError(
                    place_of(annotation),
                    fmt::format("`{}` mentions `{}`, which is no parameter or axis: {}",
                                text_member(annotation, "kind"), need.get<std::string>(), choices_for(need, known)));
            }
        }
    }

    void read_target_annotations(const Json& callee) {
        const bool is_constructor = is_one_of(last_part(target_.qualified_name), {"__init__", "__new__"});
        for (const Json& annotation : callee.at("annotations")) {
            const Place place = place_of(annotation);
            if (annotation.at("kind") == "timeout") {
                const Json& seconds = annotation.at("seconds");
                if (!seconds.is_number() || seconds <= 0) {
                    throw AnnotationError(place, "`timeout` needs a number of seconds above 0, as in `timeout(2)`");
                }
                signature_.timeout = seconds.get<double>();
            }
            if (is_constructor || target_.form == Target::Form::library) continue;
            if (annotation.at("kind") == "cc_example") {
                throw AnnotationError(place, "`cc_example` is for a constructor: move it to `__init__`");
            }
            if (annotation.at("kind") == "dims") check_axes_exist(annotation);
        }
    }

    void check_axes_exist(const Json& dims) const {
        for (const Json& pair : dims.at("constraints")) {
            if (has(axis_names_, pair.at(0).get<std::string>())) continue;
            throw AnnotationError(place_of(dims),
                                  fmt::format("`dims` bounds `{}`, which is no free axis of any shape here: {}",
                                              pair.at(0).get<std::string>(), choices_for(pair.at(0), axis_names_)));
        }
    }

    const Json& callees_;
    const Target& target_;
    SizeLimit most_elements_;
    ConstraintContext context_;
    Signature signature_;
    std::vector<int> open_callees_;
    std::set<int> checked_callees_;
    std::map<std::string, DomainPtr> axis_bounds_;
    std::vector<std::string> axis_names_;
};

}  // namespace

Signature read_signature(const Json& callees, const Target& target, const SizeLimits& limits) {
    return SignatureReader(callees, target, limits).read();
}

Signature module_signature(const Target& target) {
    Choice ways;
    if (target.is_annotated()) ways.options.push_back({"import", "import " + target.module.name});
    if (target.has_main_block || !target.is_annotated())
        ways.options.push_back({"__main__", "python " + target.module.file});
    return {.domain = make_domain(std::move(ways))};
}

std::string missing_annotation_advice(const std::string& parameter, const std::string& constructor_of) {
    if (constructor_of.empty()) {
        return fmt::format("`{0}` has no constraint and no default: add `@an.args({0}=...)`", parameter);
    }
    return fmt::format("`{1}(...)` needs `{0}`: add `@an.args({0}=...)` or `@an.cc_example([...])` to its constructor",
                       parameter, constructor_of);
}

}  // namespace mlassay
