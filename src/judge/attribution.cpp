#include "judge/attribution.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "scan/network_inputs.h"

namespace mlassay {
namespace {

enum class Culprit : std::uint8_t { program, stub, guess, unknown };

/// No value of any input would have avoided it.
bool is_plain_slip(const Evidence& evidence) {
    const std::string_view exception = evidence.trace.exception_class();
    const bool may_be_unset_state = contains(evidence.source_line(evidence.deepest_frame().place), "self.");
    const bool may_be_extra_field = evidence.was_answered && evidence.trace.missing_name &&
                                    evidence.trace.missing_name->package == "openai" && !misreads_answer(evidence);
    // A stub becomes one of these where it is compared, counted or written, and the real value may be a table.
    const bool may_be_stubs_form = evidence.trace.used_stub && !evidence.was_answered && evidence.trace.missing_name &&
                                   is_one_of(evidence.trace.missing_name->owner, {"str", "bool", "int", "float"});
    const bool is_of_type = exception == "TypeError" || (exception == "AttributeError" && !may_be_unset_state &&
                                                         !may_be_extra_field && !may_be_stubs_form);
    return exception == "NameError" || (is_of_type && !evidence.trace.involves_none);
}

/// A request is refused for a value that stands in the program, or for what that made of the model's turns.
bool sends_own_wrong_value(const Evidence& evidence) {
    const std::optional<Rejection>& rejection = evidence.trace.rejection;
    if (!rejection || evidence.trace.ending != Ending::returned) return false;
    // A parameter's default is among no literals.
    const Function* function = rejection->value.is_string() ? evidence.function_of(rejection->site) : nullptr;
    for (int line = rejection->site.line; function != nullptr && line >= function->lines.first; --line) {
        const std::string text = replace_all(evidence.source_line({rejection->site.file, line}), "'", "\"");
        if (contains_any(text, {"=" + to_text(rejection->value), "= " + to_text(rejection->value)})) return true;
    }
    return rejection->breaks_own_turns || std::ranges::any_of(evidence.target.literals, [&](const Literal& literal) {
               return std::visit([&](const auto& atom) { return Json(atom) == rejection->value; }, literal.value);
           });
}

/// A parameter always gets one, and a stub may have become one.
bool has_guessed_answer(const Evidence& evidence) {
    return std::ranges::any_of(evidence.target.parsed,
                               [&](const auto& one) { return !contains(one.first, ".") || evidence.trace.used_stub; });
}

/// Only a real caller has what it needs: the keywords that it hands on as a request, or a text that it looks up.
bool lacks_callers_values(const Evidence& evidence, const Dependence& dependence) {
    const Target& target = evidence.target;
    const Function* function = evidence.function_of(target.place());
    if (target.is_annotated() || !target.has_world() || function == nullptr) return false;
    if (const std::optional<Rejection>& rejection = evidence.trace.rejection; rejection && rejection->value.is_null())
        return function->is_variadic && function->parameters.empty() &&
               evidence.function_of(rejection->site) == function;
    return dependence.no_guess_passed && !evidence.was_answered &&
           is_one_of(evidence.trace.exception_class(), {"ValueError", "KeyError"});
}

/// A constructor that is tested only because it needs no arguments, and reads a part of one whose default is None.
bool uses_own_none(const Evidence& evidence) {
    const Function* function = evidence.function_of(evidence.deepest_frame().place);
    const std::optional<MissingName>& missing = evidence.trace.missing_name;
    if (evidence.target.kind != TargetKind::plain || function == nullptr || !function->is_constructor() || !missing ||
        !evidence.trace.involves_none || evidence.trace.frames.size() > 1)
        return false;
    return std::ranges::any_of(function->parameters, [&](const Parameter& one) {
        return !one.required && has(function->mentions.references, one.name.text() + "." + missing->name);
    });
}

/// Whether the failing line ran well with another value of a part from there.
bool is_caused_by(const Dependence& dependence, Field::Source origin) {
    return std::ranges::any_of(dependence.parts,
                               [&](const RelevantPart& part) { return part.is_cause && part.source == origin; });
}

bool has_real_cause(const Dependence& dependence) {
    return is_caused_by(dependence, Field::Source::declared) || is_caused_by(dependence, Field::Source::media);
}

/// The first rule that applies decides.
Culprit culprit_of(const Evidence& evidence, const Dependence& dependence) {
    const std::vector<RelevantPart>& parts = dependence.parts;
    const auto count_from = [&](Field::Source origin) {
        return std::ranges::count(parts, origin, &RelevantPart::source);
    };
    // The search draws on the program's literals, so a stub's number may equal one of them.
    if (dependence.sends_made_up_number && is_caused_by(dependence, Field::Source::stubbed)) return Culprit::stub;
    if (sends_own_wrong_value(evidence)) return Culprit::program;
    if (dependence.made_up == MadeUp::nothing)
        return !parts.empty() && count_from(Field::Source::guessed) == std::ssize(parts) ? Culprit::guess
                                                                                         : Culprit::program;
    // A stub is sent as a text, whatever kind of value it stands for.
    const std::optional<Rejection>& rejection = evidence.trace.rejection;
    if (rejection && evidence.trace.ending == Ending::returned && rejection->is_about_kind) return Culprit::stub;
    if (has_real_cause(dependence)) return Culprit::program;
    if (dependence.took_detour) return Culprit::stub;
    if (misreads_answer(evidence) && !is_caused_by(dependence, Field::Source::stubbed)) return Culprit::program;
    if (is_caused_by(dependence, Field::Source::stubbed)) return Culprit::stub;
    if (is_caused_by(dependence, Field::Source::guessed)) return Culprit::guess;
    // Every choice was tried the other way, and a real input or answer leads to the line.
    if (dependence.made_up == MadeUp::choices && count_from(Field::Source::declared) > 0) return Culprit::program;
    return is_plain_slip(evidence) ? Culprit::program : Culprit::unknown;
}

/// A made-up value that only leads the way to the failing line is not to blame.
bool is_bystander(const RelevantPart& part, const Dependence& dependence) {
    if (part.source == Field::Source::stubbed) return true;
    if (part.source != Field::Source::guessed || dependence.made_up == MadeUp::nothing) return false;
    return !part.is_cause || (has_real_cause(dependence) && !part.is_argument);
}

/// An option that only turns a stream on, which then fails on what every stream's chunks lack, is no wrong guess.
void trust_stream_options(const Trace& trace, Dependence& dependence) {
    const auto is_other_cause = [](const RelevantPart& one) {
        return one.is_cause && one.source != Field::Source::guessed;
    };
    const bool lacks_value = (trace.involves_none && !trace.missing_name) || trace.exception_class() == "IndexError";
    if (!lacks_value || !trace.none_state.empty() || std::ranges::any_of(dependence.parts, is_other_cause)) return;
    for (RelevantPart& part : dependence.parts) {
        if (!dependence.options_before_stream.contains(part.name)) continue;
        part.source = Field::Source::media;
        part.is_cause = true;
    }
}

bool rests_on_shapes(const Evidence& evidence, const Dependence& dependence) {
    const auto is_answer_to_blame = [](const RelevantPart& part) {
        return part.is_cause && !part.is_argument && part.source == Field::Source::declared;
    };
    return !is_undefined_name(evidence.trace) && !dependence.is_as_seen &&
           std::ranges::none_of(dependence.parts, is_answer_to_blame);
}

bool rests_on_odd_values(const Evidence& evidence, const Dependence& dependence) {
    const auto has_odd_values = [](const RelevantPart& part) {
        return part.is_array && part.is_cause &&
               (part.source == Field::Source::media || part.source == Field::Source::guessed);
    };
    // Such as a mask within an object, whichever flag has the code read it.
    const auto holds_guess = [](const RelevantPart& part) {
        return !part.is_array && part.is_argument && part.is_cause && part.source == Field::Source::guessed;
    };
    return (!evidence.trace.exceptions.empty() && std::ranges::any_of(dependence.parts, has_odd_values)) ||
           (evidence.trace.non_finite && (dependence.no_guess_passed || dependence.has_guessed_values ||
                                          std::ranges::any_of(dependence.parts, holds_guess)));
}

/// A function's first axis is guessed as a batch. A library other than the framework may need a data set there.
bool has_too_few_samples(const Evidence& evidence, const Dependence& dependence) {
    const Trace& trace = evidence.trace;
    return !contains(evidence.target.qualified_name, ".") && trace.exception_class() == "ValueError" &&
           !trace.called_package.empty() && !is_in_framework(trace.called_package) && !dependence.is_as_seen &&
           !dependence.parts.empty() && std::ranges::none_of(dependence.parts, &RelevantPart::is_size);
}

bool takes_several_changes(const Evidence& evidence, const Dependence& dependence) {
    // The option alone has run, so a crash with it takes another size too, also where no one axis is to blame.
    const bool needs_size = std::ranges::any_of(dependence.parts, &RelevantPart::is_size) ||
                            (!evidence.trace.exceptions.empty() && evidence.trace.layer.is_training == false);
    return dependence.changed_options + (needs_size ? 1 : 0) > 1 && evidence.trace.exception_class() != "NameError";
}

}  // namespace

bool is_undefined_name(const Trace& trace) {
    return trace.calls_module || is_one_of(trace.exception_class(), {"NameError", "AttributeError"});
}

bool misreads_answer(const Evidence& evidence) {
    const std::optional<MissingName>& missing = evidence.trace.missing_name;
    if (!evidence.was_answered || !missing || !evidence.client_packages.contains(missing->package)) return false;
    // A compatible server may add any field to OpenAI's objects, but makes none of them a dictionary.
    return missing->package != "openai" || missing->is_near_miss ||
           is_one_of(missing->name, {"get", "keys", "items", "values"});
}

Attribution attribute(const Evidence& evidence, Dependence dependence) {
    trust_stream_options(evidence.trace, dependence);
    const Culprit culprit = culprit_of(evidence, dependence);
    Attribution attribution{.is_a_stubs = culprit == Culprit::stub};
    // A check starts from a case that passes, makes its own experiments, and chooses the values that they need.
    const bool is_checked = !evidence.trace.checks.violations.empty() || !evidence.trace.checks.variation.empty();
    std::vector<Doubt>& doubts = attribution.doubts;
    for (const RelevantPart& part : dependence.parts) {
        if (is_bystander(part, dependence) || (is_checked && part.is_array)) continue;
        if (!has(attribution.matters, part.name)) attribution.matters.push_back(part.name);
        if (part.source != Field::Source::declared && part.source != Field::Source::observed &&
            !has(doubts, Doubt::inferred_value))
            doubts.push_back(Doubt::inferred_value);
    }
    if (is_checked) return {.matters = attribution.matters};
    const bool is_network = evidence.target.is_network();
    const std::array<std::pair<bool, Doubt>, 9> grounds{{
        {has_guessed_answer(evidence), Doubt::inferred_value},
        {dependence.no_guess_passed, Doubt::no_guess_passed},
        {is_network && rests_on_shapes(evidence, dependence), Doubt::inferred_shapes},
        {evidence.trace.was_cut, Doubt::short_training},
        {takes_several_changes(evidence, dependence), Doubt::several_changes},
        {is_network && rests_on_odd_values(evidence, dependence), Doubt::only_a_guess},
        {is_network && has_too_few_samples(evidence, dependence), Doubt::only_a_guess},
        {culprit == Culprit::guess || lacks_callers_values(evidence, dependence) || uses_own_none(evidence),
         Doubt::only_a_guess},
        {culprit == Culprit::unknown, Doubt::made_up_values},
    }};
    for (const auto& [holds, doubt] : grounds) {
        if (holds && !has(doubts, doubt)) doubts.push_back(doubt);
    }
    return attribution;
}

}  // namespace mlassay
