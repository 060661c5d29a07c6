#include "scan/annotations.h"

#include "base/text.h"

namespace mlassay {

void Annotated::add(const Annotated& other) {
    marks.add(other.marks);
    files.insert(other.files.begin(), other.files.end());
}

Annotations::Annotations(const Index& index, const std::vector<Discovery>& discoveries) : index_(index) {
    for (const auto& [file, outline] : index.outlines()) {
        const bool was_run = std::ranges::find(discoveries, file, &Discovery::module) != discoveries.end();
        for (const Application& application : outline.applications) {
            if (!was_run) apply(index.resolve(outline, application.name), file, application.line, application.marks);
        }
    }
    for (const Discovery& discovery : discoveries) {
        const Outline* outline = index.outline(discovery.file);
        if (outline == nullptr && !discovery.file.empty()) continue;
        const Symbol subject =
            outline != nullptr ? index.resolve(*outline, discovery.name) : Symbol{.rest = discovery.name};
        Marks marks{{discovery.kind}, {}};
        if (discovery.kind == "args") marks.constrained = {"*"};
        apply(subject, discovery.module, 1, marks);
    }
}

void Annotations::apply(const Symbol& subject, const std::string& module, int line, const Marks& marks) {
    if (subject.outline == nullptr && !subject.rest.empty()) {
        const auto known = std::ranges::find_if(library_functions_, [&](const LibraryFunction& function) {
            return function.module == module && function.name == subject.rest;
        });
        if (known == library_functions_.end()) {
            library_functions_.push_back({module, subject.rest, line, marks});
        } else {
            known->marks.add(marks);
        }
        return;
    }
    const Definition* definition = subject.function;
    if (subject.type != nullptr)
        definition = subject.rest.empty()
                         ? subject.type
                         : static_cast<const Definition*>(index_.method(subject, subject.rest).function);
    if (definition != nullptr) apart_[definition].add({marks, {module}});
}

Annotated Annotations::of(const Definition& definition) const {
    Annotated annotated{definition.marks, {}};
    if (const auto found = apart_.find(&definition); found != apart_.end()) annotated.add(found->second);
    return annotated;
}

Annotated Annotations::of_constructor(const Symbol& type) const {
    Annotated annotated;
    for (const Symbol& owner : index_.lineage(type)) {
        annotated.add(of(*owner.type));
        bool defines_one = false;
        for (const std::string method : {".__init__", ".__new__"}) {
            const Function* constructor = owner.outline->function(owner.type->name + method);
            if (constructor != nullptr) annotated.add(of(*constructor));
            defines_one |= constructor != nullptr;
        }
        if (defines_one) break;
    }
    return annotated;
}

}  // namespace mlassay
