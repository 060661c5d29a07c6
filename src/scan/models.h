#pragma once

#include <string>
#include <vector>

#include "scan/origins.h"

namespace mlassay {

/// A layer or model class of the project.
struct Model {
    Symbol type;
    std::string name;                     // `model.py::Decoder`
    Symbol method;                        // the project's one that calling it runs; none if a library's, or abstract
    std::vector<std::size_t> subclasses;  // positions among the models, at whatever remove
};

bool is_model(const Index& index, Origins& origins, const Symbol& type);
bool is_abstract(const Function& method);
/// The project's method that calling an instance runs. It has no function if there is none.
Symbol call_method_of(const Index& index, const Symbol& type);

/// Those of all the index's files, by file and line.
std::vector<Model> find_models(const Index& index, Origins& origins);

}  // namespace mlassay
