#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// An annotation that was seen to be applied when `module` was imported.
struct Discovery {
    std::string module;
    std::string file;  // of what it annotates; empty for a library's
    std::string name;
    std::string kind;
};

/// The annotations on something, from its own decorators and from elsewhere.
struct Annotated {
    Marks marks;
    std::set<std::string> files;  // those that must be imported for them

    void add(const Annotated& other);
};

struct LibraryFunction {
    std::string name;
    int line = 1;
    Marks marks;
};

/// Matches annotations that stand apart from a definition with what they annotate.
class Annotations {
public:
    Annotations(const Index& index, const std::vector<Discovery>& discoveries);

    [[nodiscard]] Annotated of(const Definition& definition) const;
    /// Those that say how to construct the class.
    [[nodiscard]] Annotated of_constructor(const Symbol& type) const;
    [[nodiscard]] std::vector<LibraryFunction> library_functions(const std::string& annotator) const;
    [[nodiscard]] std::set<std::string> files_annotated_by(const std::string& annotator) const;

private:
    void apply(const Symbol& subject, const std::string& module, int line, const Marks& marks);

    const Index& index_;
    std::map<const Definition*, Annotated> apart_;
    std::map<std::string, std::vector<LibraryFunction>> library_functions_;
    std::map<std::string, std::set<std::string>> annotated_files_;
};

}  // namespace mlassay
