#include "scan/annotations.h"

#include "base/text.h"

namespace mlassay {

void Annotated::add(const Annotated& other) {
    marks.add(other.marks);
    files.insert(other.files.begin(), other.files.end());
}

Annotations::Annotations(const Index& index, const std::vector<Discovery>& discoveries) : index_(index) {
    std::set<std::string> run_modules;
    for (const Discovery& discovery : discoveries) run_modules.insert(discovery.module);
    for (const auto& [file, outline] : index.outlines()) {
        const bool was_run = run_modules.contains(file);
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
        std::vector<LibraryFunction>& own = library_functions_[module];
        const auto known = std::ranges::find(own, subject.rest, &LibraryFunction::name);
        if (known == own.end()) {
            own.push_back({subject.rest, line, marks});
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
    if (definition == nullptr) return;
    apart_[definition].add({marks, {module}});
    const bool is_inherited = subject.type != nullptr && !subject.rest.empty();
    annotated_files_[module].insert((is_inherited ? index_.method(subject, subject.rest) : subject).outline->file);
}

std::vector<LibraryFunction> Annotations::library_functions(const std::string& annotator) const {
    const auto found = library_functions_.find(annotator);
    return found == library_functions_.end() ? std::vector<LibraryFunction>{} : found->second;
}

std::set<std::string> Annotations::files_annotated_by(const std::string& annotator) const {
    const auto found = annotated_files_.find(annotator);
    return found == annotated_files_.end() ? std::set<std::string>{} : found->second;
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
