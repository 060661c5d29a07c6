#pragma once

#include <fmt/format.h>

#include "scan/outline.h"

namespace mlassay {

/// All that an outline holds, a fact a line.
inline std::vector<std::string> facts_of(const Outline& outline) {
    std::vector<std::string> facts;
    const auto add = [&](const auto&... parts) { facts.push_back(to_text(Json::array({Json(parts)...}))); };
    const auto add_mentions = [&](const Mentions& mentions) {
        for (const Name& name : mentions.references) add("reference", name.text());
        for (const Literal literal : mentions.literals)
            std::visit([&](const auto& value) { add("literal", value, literal.subject, literal.tested); },
                       literal.value);
    };
    const auto add_definition = [&](const Definition& one) {
        add("definition", one.name, one.line, one.lines.first, one.lines.last, one.decorators, one.marks.kinds,
            one.marks.constrained);
    };
    for (const Import& one : outline.imports) add("import", one.name.text(), one.target.text(), one.loads.text());
    for (const LoadStep& step : outline.prelude)
        add("step", step.module.text(), step.variable.text(), step.value.text(), step.overwrite);
    for (const Function& function : outline.functions) {
        add_definition(function);
        add("function", function.owner, function.branches, function.is_variadic);
        for (const Parameter& one : function.parameters)
            add("parameter", one.name.text(), one.required, one.hint.text());
        add_mentions(function.mentions);
        for (const Name& name : function.changes) add("change", name.text());
        for (const Use& use : function.uses)
            add("use", use.variable.text(), static_cast<int>(use.how), use.what.text(), use.slot.text(),
                use.via.text());
    }
    for (const Class& type : outline.classes) {
        add_definition(type);
        add("bases", type.bases);
        for (const Name& name : type.required_fields) add("field", name.text());
    }
    for (const auto& [name, mentions] : outline.globals) add("global", name), add_mentions(mentions);
    for (const Application& one : outline.applications)
        add("applied", one.name, one.line, one.marks.kinds, one.marks.constrained);
    for (const Call& call : outline.calls) add("call", call.callee.text(), call.lines.first, call.lines.last);
    for (const Binding& one : outline.bindings) add("binding", one.target.text(), one.value.text(), one.line);
    for (const LineRange& lines : outline.environment_checks) add("check", lines.first, lines.last);
    for (const LineRange& lines : outline.loops) add("loop", lines.first, lines.last);
    for (const auto& [number, place] : outline.branch_places)
        add("branch", number, place.lines.first, place.lines.last, place.outcome);
    add("module", outline.module_test_line, outline.has_main_block, outline.has_indirect_annotations);
    return facts;
}

}  // namespace mlassay
