#include "scan/models.h"

#include "base/text.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

bool imports_framework(const Outline& file) {
    return std::ranges::any_of(
        file.imports, [](const Import& one) { return has(counted_libraries().frameworks, first_part(one.loads)); });
}

/// Whether one of the class's own bases is a library's layer. Beside a framework, `forward` shows that of any base.
bool extends_layer(const Index& index, Origins& origins, const Symbol& type, bool has_forward) {
    const CountedLibraries& known = counted_libraries();
    for (const std::string& name : type.type->bases) {
        if (index.resolve(*type.outline, name).type != nullptr) continue;
        std::vector<Origin> bases = origins.of(*type.outline, type.type->line, name);
        if (bases.empty()) bases.push_back({name, {}});
        for (const Origin& base : bases) {
            if (known.other_bases.fit(base.chain)) continue;
            if (known.bases.fit(base.chain) || (has_forward && imports_framework(*type.outline))) return true;
        }
    }
    return false;
}

}  // namespace

bool is_abstract(const Function& method) {
    return method.has_decorator("abstractmethod") ||
           (method.mentions.references.size() == 1 && method.mentions.references[0] == "NotImplementedError");
}

Symbol call_method_of(const Index& index, const Symbol& type) {
    for (const std::string& name : counted_libraries().call_methods) {
        if (Symbol method = index.method(type, name); method.function != nullptr) return method;
    }
    return {};
}

bool is_model(const Index& index, Origins& origins, const Symbol& type) {
    const Symbol method = call_method_of(index, type);
    const bool has_forward = method.function != nullptr && method.function->name.ends_with(".forward");
    const auto is_layer = [&](const Symbol& one) { return extends_layer(index, origins, one, has_forward); };
    return std::ranges::any_of(index.lineage(type), is_layer);
}

std::vector<Model> find_models(const Index& index, Origins& origins) {
    std::vector<Model> models;
    std::unordered_map<const Class*, std::size_t> positions;
    for (const auto& [file, outline] : index.outlines()) {
        for (const Class& type : outline.classes) {
            if (type.bases.empty() || outline.class_named(type.name) != &type) continue;
            const Symbol symbol{&outline, nullptr, &type};
            if (!is_model(index, origins, symbol)) continue;
            const Symbol method = call_method_of(index, symbol);
            positions[&type] = models.size();
            const bool has_body = method.function != nullptr && !is_abstract(*method.function);
            models.push_back({symbol, file + "::" + type.name, has_body ? method : Symbol{}, {}});
        }
    }
    for (std::size_t i = 0; i < models.size(); ++i) {
        for (const Symbol& ancestor : index.lineage(models[i].type)) {
            const auto base = positions.find(ancestor.type);
            if (base != positions.end() && base->second != i) models[base->second].subclasses.push_back(i);
        }
    }
    return models;
}

}  // namespace mlassay
