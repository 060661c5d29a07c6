#include "judge/setup.h"

#include <fmt/format.h>

#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

using Setup = std::optional<std::string>;

bool failure_involves(const Evidence& evidence, const std::string& state) {
    const Trace& trace = evidence.trace;
    const auto is_read = [&](bool on_failing_line) {
        return std::ranges::any_of(trace.frames, [&](const Frame& frame) {
            const Function* function = evidence.function_of(frame.place);
            const auto reads_it = [&](const std::string& name) { return is_within(name, state); };
            return function != nullptr && std::ranges::any_of(function->mentions.references, reads_it) &&
                   (!on_failing_line || contains(evidence.source_line(frame.place), state));
        });
    };
    if (trace.deliberate || evidence.raised("ZeroDivisionError")) return is_read(false);
    if (trace.involves_none) {
        // An answer has Nones of its own, so there the state must be the None at hand.
        if (evidence.was_answered) return has(trace.none_state, state) && is_read(true);
        return (has(trace.none_state, state) || has(trace.empty_state, state)) && is_read(false);
    }
    // Any other unknown name is a slip, whatever else its line reads.
    return (!trace.missing_name || trace.missing_name->name == last_part(state)) && is_read(true);
}

bool is_part_of_building(const Function& method) {
    return method.is_constructor() || method.name.ends_with("__post_init__");
}

Setup set_by_another(const Evidence& evidence, const Outline& outline, const std::string& owner) {
    for (const Function& setter : outline.functions) {
        const auto is_in_setter = [&](const Frame& frame) { return evidence.function_of(frame.place) == &setter; };
        const bool has_run = setter.name == kModuleBody || (is_part_of_building(setter) && setter.owner == owner) ||
                             std::ranges::any_of(evidence.trace.frames, is_in_setter);
        for (const std::string& state : setter.changes) {
            const bool is_shared = state.starts_with("self.") ? !owner.empty() && setter.owner == owner : true;
            const auto is_parameter = [&](const Parameter& parameter) { return is_within(state, parameter.name); };
            if (!has_run && is_shared && std::ranges::none_of(setter.parameters, is_parameter) &&
                failure_involves(evidence, state)) {
                return fmt::format("`{}` would have set `{}`", setter.name, state);
            }
        }
    }
    return std::nullopt;
}

/// A global object outlives the call, so any of its methods may have run before, as at a server's start.
Setup set_on_global_object(const Evidence& evidence, const Outline& outline, const Function& target) {
    const std::optional<MissingName>& missing = evidence.trace.missing_name;
    if (!missing || target.name == kModuleBody) return std::nullopt;
    const auto is_on_global = [&](const std::string& reference) {
        return outline.globals.contains(first_part(reference)) && is_within(after_first_part(reference), missing->name);
    };
    if (std::ranges::none_of(target.mentions.references, is_on_global)) return std::nullopt;
    for (const Function& setter : outline.functions) {
        if (setter.owner == missing->owner && !is_part_of_building(setter) &&
            has(setter.changes, "self." + missing->name))
            return fmt::format("`{}` would have set `{}`", setter.name, missing->name);
    }
    return std::nullopt;
}

Setup left_to_subclass(const Evidence& evidence, const Symbol& type) {
    const std::string name = last_part(type.type->name);
    const std::optional<MissingName>& missing = evidence.trace.missing_name;
    if (!missing || missing->owner != name) return std::nullopt;
    if (contains_any(name, {"Mixin", "Base", "Abstract"})) return "a subclass would have set that";
    const std::string& attribute = missing->name;
    for (const auto& [file, outline] : evidence.index.outlines()) {
        for (const Class& other : outline.classes) {
            const std::vector<Symbol> lineage = evidence.index.lineage({&outline, nullptr, &other});
            if (&other == type.type || std::ranges::find(lineage, type.type, &Symbol::type) == lineage.end()) continue;
            const auto provides = [&](const Function& method) {
                return method.owner == other.name &&
                       (last_part(method.name) == attribute || has(method.changes, "self." + attribute));
            };
            if (outline.globals.contains(attribute) || std::ranges::any_of(outline.functions, provides)) {
                return fmt::format("`{}` would have set that", other.name);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> missing_setup(const Evidence& evidence) {
    const Outline* outline = evidence.index.outline(evidence.target.module.file);
    const Function* target = outline != nullptr ? outline->function(evidence.target.qualified_name) : nullptr;
    if (evidence.trace.lacks_main_block && is_notebook(evidence.target.module.file))
        return "the cell that sets that did not run here";
    if (evidence.trace.lacks_main_block && !evidence.target.is_annotated())
        return "its file sets that only as a script";
    if (evidence.target.is_annotated() || target == nullptr || evidence.trace.exceptions.empty()) return std::nullopt;
    // What a service answered is a likelier cause than state.
    if (evidence.was_answered && !evidence.raised("AttributeError") && !evidence.raised("NameError"))
        return std::nullopt;
    if (evidence.trace.involves_none && !evidence.trace.unset_in_library.empty() && !evidence.was_answered)
        return fmt::format("an earlier use of its library would have set `{}`", evidence.trace.unset_in_library);
    if (Setup setup = set_on_global_object(evidence, *outline, *target)) return setup;
    const Class* owner = outline->class_named(target->owner);
    if (owner == nullptr) return set_by_another(evidence, *outline, "");
    const Symbol type{outline, nullptr, owner};
    for (const Symbol& base : evidence.index.lineage(type)) {
        if (Setup setup = set_by_another(evidence, *base.outline, base.type->name)) return setup;
    }
    return left_to_subclass(evidence, type);
}

}  // namespace mlassay
